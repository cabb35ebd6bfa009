// body[data-awake]: keeps the screen on. Browsers offer that only over HTTPS, and end it whenever the page is hidden.

/** @type {Promise<WakeLockSentinel | null> | null} */
let lock = null;

/** In an iPhone's home-screen app the lock is granted, but does nothing before iOS 18.4. */
export function canStayAwake() {
  const isOldIos = /OS (17_|18_[0-3]\D)/.test(navigator.userAgent);
  return "wakeLock" in navigator && !(isOldIos && Reflect.get(navigator, "standalone"));
}

/** Takes the lock, or lets it go, as the present page wants. */
export async function stayAwake() {
  const asked = lock;
  const held = await asked;
  if (lock !== asked) return;
  if (!document.body.hasAttribute("data-awake")) await held?.release();
  else if ((!held || held.released) && !document.hidden) lock = navigator.wakeLock?.request("screen").catch(() => null);
}

document.addEventListener("visibilitychange", stayAwake);
// An iPhone grants it only after a tap.
document.addEventListener("click", stayAwake);
