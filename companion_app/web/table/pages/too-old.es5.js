// Leaves only the notice on the page if the browser is too old. It is in ES5, so that any browser can run it.

// A browser that has aspect-ratio (iOS 15, Chrome 88, Firefox 89) has all that the pages need.
var isTooOld = !(window.CSS && CSS.supports && CSS.supports("aspect-ratio", "1"));

if (isTooOld) {
  var tooOld = document.getElementById("too-old");
  document.body.textContent = "";
  document.body.appendChild(tooOld).removeAttribute("hidden");
}
