// Lets a version that waits take over, unless another page is open, and goes back to the page that was starting.
import { load } from "../../static/core/stored.js";
import { SITE } from "./site.js";

const LONGEST_HANDOVER_MS = 5000;

const goBack = () => location.replace(load("sessionStorage", "after handover") ?? SITE);

setTimeout(goBack, LONGEST_HANDOVER_MS);
navigator.serviceWorker.addEventListener("controllerchange", goBack);
navigator.serviceWorker.getRegistration(SITE).then((registration) => {
  if (!registration?.waiting) return goBack();
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data: isTakingOver }) => isTakingOver || goBack();
  registration.waiting.postMessage("take over if alone", [port2]);
});
