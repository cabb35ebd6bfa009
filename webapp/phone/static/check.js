// Puts the shell into the phone's language, and says so if this browser cannot run the app.
// It is written for any browser, since the oldest need it most.
(function checkBrowser() {
  // The smallest WebAssembly module that uses SIMD, which the networks need.
  var SIMD = [
    0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 10, 1, 8, 0, 65, 0, 253, 15, 253, 98, 11,
  ];

  function obstacle() {
    if (window.top !== window) return "framed";
    if (window.isSecureContext === false) return "insecure";
    var modern =
      window.WebAssembly &&
      WebAssembly.validate(new Uint8Array(SIMD)) &&
      window.OffscreenCanvas &&
      window.DecompressionStream &&
      navigator.locks &&
      CSS.supports("selector(:has(a))") &&
      // This came with iOS 17. Before it, WebAssembly's SIMD gives wrong answers.
      CSS.supports("contain-intrinsic-size", "1px");
    if (!modern) return "too-old";
    try {
      return navigator.serviceWorker && window.indexedDB && window.caches ? "" : "no-storage";
    } catch (_refused) {
      return "no-storage";
    }
  }

  /** @param {HTMLElement} part */
  function showIfFound(part) {
    part.hidden = part.getAttribute("data-when") !== found;
  }

  function chosenLanguage() {
    var script = /** @type {HTMLScriptElement} */ (document.currentScript);
    try {
      return JSON.parse(localStorage.getItem(`${new URL("../..", script.src).pathname}language`) || '""');
    } catch (_refused) {
      return "";
    }
  }

  /** @param {string} tag */
  function wordsIn(tag) {
    return document.querySelector(`template[lang="${tag.split("-")[0]}"]`);
  }

  var shell = document.getElementById("shell");
  var words = [chosenLanguage()].concat(navigator.languages).map(wordsIn).filter(Boolean)[0];
  if (shell && words) {
    shell.innerHTML = words.innerHTML;
    document.documentElement.lang = words.getAttribute("lang") || "";
  }
  var found = obstacle();
  if (found && shell) {
    document.documentElement.setAttribute("data-obstacle", found);
    Array.prototype.forEach.call(document.querySelectorAll("[data-when]"), showIfFound);
  }
})();
