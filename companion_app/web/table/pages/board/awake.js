// Keeps the screen from locking. The lock is lost whenever the page is hidden, and Safari grants it only after a tap.

export function keepAwake(report = () => {}) {
  let lock;
  async function hold() {
    if (document.hidden || (lock && !lock.released)) return;
    try {
      // eslint-disable-next-line compat/compat, baseline-js/use-baseline -- its absence is caught
      lock = await navigator.wakeLock.request("screen");
      report(true);
    } catch {
      report(false);
    }
  }
  document.addEventListener("visibilitychange", hold);
  document.addEventListener("click", hold);
  hold();
}
