// Tells the user when the page cannot run. Old browsers must be able to parse this file, so it is
// a plain ES5 script, and it depends on no other file.

// This event comes after the modules have run, or have failed to load or to parse.
document.addEventListener("DOMContentLoaded", function () {
  var main = document.getElementsByTagName("main")[0];
  var notice = document.getElementById("notice");
  // Of the features that the page needs, browsers added this one last.
  var isRecent = typeof AbortSignal === "function" && "any" in AbortSignal;
  if (!notice || (isRecent && main.firstChild)) return;

  var problem = isRecent ? "The page did not start. Try reloading it." : "This browser is too old.";
  var needs = " Upstar needs Chrome or Edge 116, Firefox 124, Safari 17.4, or a later version.";
  notice.textContent = problem + needs;
  main.style.display = "none";
});
