// Sends forms through htmx, so that a wait shows progress and a failure leaves the page, and what is in it, alone.
"use strict";
(() => {
  const OFFLINE = "No connection. What you entered is still here.";
  const POLL_OFFLINE = "No connection. The scores may be out of date.";
  const UNANSWERED = "The server did not answer. What you entered is still here.";

  let sending = false;
  let retry = null;
  let troubleIsFromPoll = false;

  const isPoll = (event) => event.detail.requestConfig.verb === "get" && !event.detail.requestConfig.triggeringEvent?.isTrusted;

  function showWaiting(text, fraction) {
    const panel = document.getElementById("waiting");
    const bar = panel.querySelector("progress");
    panel.querySelector("span").textContent = text;
    if (fraction === undefined) bar.removeAttribute("value");
    else bar.value = fraction;
    panel.hidden = false;
  }

  function stopWaiting() {
    sending = false;
    document.getElementById("waiting").hidden = true;
  }

  function showTrouble(event, text, worthRetrying) {
    const panel = document.getElementById("trouble");
    if (isPoll(event) && !panel.hidden) return;
    const { elt, triggeringEvent } = event.detail.requestConfig;
    // The form is sent as it stands, with the same key, so the server counts it once. htmx heeds only a clicked button.
    const button = triggeringEvent?.submitter;
    retry = worthRetrying && elt.matches("form") ? () => (button ? button.click() : elt.requestSubmit()) : null;
    troubleIsFromPoll = isPoll(event);
    panel.querySelector("p").textContent = text;
    panel.querySelector("[data-retry]").hidden = !retry;
    panel.hidden = false;
  }

  function hideTrouble() {
    document.getElementById("trouble").hidden = true;
    troubleIsFromPoll = false;
  }

  document.addEventListener("htmx:beforeProcessNode", ({ target }) => {
    if (!target.matches("form[method=post]:not([hx-boost], [hx-post])")) return;
    target.setAttribute("hx-boost", "true");
    target.setAttribute("hx-push-url", "false");
    target.setAttribute("hx-target", "body");
    target.setAttribute("hx-swap", "innerHTML show:window:top");
    target.setAttribute("hx-disinherit", "*");
  });

  // A second tap while the first is on its way does nothing.
  document.addEventListener("htmx:confirm", (event) => {
    if (sending && event.detail.verb !== "get") event.preventDefault();
  });

  document.addEventListener("htmx:beforeRequest", (event) => {
    if (isPoll(event)) return;
    sending = true;
    hideTrouble();
    showWaiting("One moment…");
    if ([...event.detail.requestConfig.formData.values()].some((value) => value instanceof File && value.size)) {
      event.detail.xhr.timeout = 180_000;
      event.detail.xhr.upload.addEventListener("progress", ({ loaded, total }) => {
        if (loaded < total) showWaiting("Sending…", loaded / total);
        else showWaiting("Reading…");
      });
    }
  });

  document.addEventListener("htmx:beforeSwap", (event) => {
    const { xhr } = event.detail;
    const isSentence = xhr.getResponseHeader("Content-Type")?.startsWith("text/plain");
    if (xhr.status >= 500 || (xhr.status >= 400 && isSentence)) {
      event.detail.shouldSwap = false;
      showTrouble(event, isSentence ? xhr.responseText : UNANSWERED, xhr.status >= 500 || xhr.status === 429);
    } else if (troubleIsFromPoll) {
      hideTrouble();
    }
  });

  for (const name of ["htmx:sendError", "htmx:timeout"]) {
    document.addEventListener(name, (event) => showTrouble(event, isPoll(event) ? POLL_OFFLINE : OFFLINE, true));
  }

  // After a redirect the wait lasts until the next page is there.
  document.addEventListener("htmx:afterRequest", (event) => {
    if (!isPoll(event) && !event.detail.xhr.getResponseHeader("HX-Redirect")) stopWaiting();
  });

  document.addEventListener("htmx:afterSettle", ({ target }) => {
    target.querySelector(".notice.error")?.scrollIntoView({ block: "nearest" });
  });

  document.addEventListener("photo:preparing", () => showWaiting("Preparing the photo…"));

  document.addEventListener("click", ({ target }) => {
    if (target.closest("#trouble [data-retry]")) retry();
    if (target.closest("#trouble [data-dismiss]")) hideTrouble();
  });
})();
