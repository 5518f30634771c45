// Makes a browser a stand-in for iOS 15.0 and Chrome 90, by taking away what MDN's data says that either lacks.

for (const [owner, names] of [
  [window, "CloseWatcher HTMLDialogElement OffscreenCanvas BroadcastChannel reportError requestIdleCallback structuredClone"],
  [AbortSignal, "abort any timeout"],
  [AbortSignal.prototype, "reason throwIfAborted"],
  [Array, "fromAsync"],
  [Array.prototype, "at findLast findLastIndex toReversed toSorted toSpliced with"],
  [String.prototype, "at"],
  [Uint8Array, "fromBase64"],
  [Object, "groupBy hasOwn"],
  [Promise, "try withResolvers"],
  [Set.prototype, "difference intersection union"],
  [URL, "canParse parse"],
  [URLSearchParams.prototype, "size"],
  [Crypto.prototype, "randomUUID"],
  [Navigator.prototype, "locks permissions wakeLock"],
  [Element.prototype, "checkVisibility role"],
  [HTMLElement.prototype, "inert popover showPopover"],
  [HTMLDialogElement.prototype, "close open show showModal"],
  [HTMLVideoElement.prototype, "requestVideoFrameCallback"],
  [CanvasRenderingContext2D.prototype, "reset roundRect"],
]) {
  for (const name of names.split(" ")) delete owner[name];
}

// On a busy Android phone it waits for seconds. Here it never answers.
HTMLCanvasElement.prototype.toBlob = () => {};

// Newer CSS is misspelt, so that the browser drops it as an old one would.
document.addEventListener("DOMContentLoaded", () => {
  const newer = /(?<=\d)(cq|[dls]v)[a-z]+|(?<=[:@])(has|container|layer)\b|accent-color|container-type|color-mix|anywhere/g;
  for (const style of document.querySelectorAll("style")) style.textContent = style.textContent.replace(newer, "unknown");
});
