// Gives the player a file that the app has sent.
import { word } from "./dom.js";
import { hideTrouble, showTrouble } from "./panels.js";

const LINK_LIFE_MS = 60_000;

/**
 * @param {Blob} data
 * @param {string} disposition The reply's Content-Disposition.
 * @param {boolean} isForAnother Whether it is to be sent to another phone, and not saved.
 */
export async function download(data, disposition, isForAnother) {
  const encoded = /filename\*=UTF-8''([^;]+)/i.exec(disposition)?.[1];
  const name = encoded ? decodeURIComponent(encoded) : /filename="?([^";]+)/i.exec(disposition)?.[1];
  const file = new File([data], name ?? "threesomes", { type: data.type.split(";")[0] });
  // On an iPhone's home screen a download fails, or leaves no way back.
  const onHomeScreen = "standalone" in navigator && navigator.standalone;
  if (onHomeScreen && navigator.canShare?.({ files: [file] })) return share(file);
  // Android's share sheet refuses JSON, and Import takes text.
  const asText = new File([data], `${file.name}.txt`, { type: "text/plain" });
  if (isForAnother && navigator.canShare?.({ files: [asText] })) return share(asText);
  const link = Object.assign(document.createElement("a"), { href: URL.createObjectURL(file), download: file.name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE_MS);
}

/** @param {File} file */
function share(file) {
  hideTrouble();
  navigator.share({ files: [file] }).catch((error) => {
    // Sharing must follow a tap closely, and the file may have been slow to come.
    if (error.name !== "AbortError") showTrouble(word("not_shared"), () => share(file));
  });
}
