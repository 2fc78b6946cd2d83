// A dropped file goes to the nearest uploader. Left to itself, the browser would leave the page to show it.
{
  const zoneOf = (event) => event.target.closest?.("[data-drop]") ?? document.querySelector("[data-drop]");
  const holdsFiles = (event) => event.dataTransfer?.types.includes("Files");
  const light = (zone) => {
    for (const each of document.querySelectorAll("[data-drop]")) each.toggleAttribute("data-lit", each === zone);
  };
  document.addEventListener("dragover", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    light(zoneOf(event));
  });
  document.addEventListener("dragleave", (event) => event.relatedTarget || light(null));
  document.addEventListener("drop", (event) => {
    if (!holdsFiles(event)) return;
    event.preventDefault();
    light(null);
    const input = document.getElementById(zoneOf(event).dataset.drop).querySelector("input");
    input.files = event.dataTransfer.files;
    input.dispatchEvent(new Event("change"));
  });
}

// Scroll to an element once the page has drawn it, and put the cursor into its field.
function reveal(selector, control = "input:not([type=file]), textarea, button") {
  setTimeout(() => {
    const element = document.querySelector(selector);
    element?.scrollIntoView({ block: "center" });
    element?.querySelector(control)?.focus({ preventScroll: true });
  }, 50);
}

function focusNextRow(input) {
  input.closest(".q-field").nextElementSibling?.querySelector("input")?.focus();
}

function remember(name, value) {
  document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=31536000; samesite=strict`;
}

// Each address in the history is a page of its own.
window.addEventListener("popstate", () => location.reload());
