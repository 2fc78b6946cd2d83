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

function remember(cookies) {
  for (const [name, value] of Object.entries(cookies)) {
    const seconds = value ? 31536000 : 0;
    document.cookie = `${name}=${encodeURIComponent(value)}; path=/; max-age=${seconds}; samesite=strict`;
  }
}

// The server knows each entry of the history by an id, since its address may lag behind the typing.
function nameEntry(entry) {
  if (history.state?.entry) emitEvent("resumed", history.state.entry);
  history.replaceState({ entry }, "");
}

function updateEntry(entry, address) {
  if (history.state?.entry === entry) history.replaceState({ entry }, "", address);
}

window.addEventListener("popstate", ({ state }) => {
  if (!state?.entry) return location.reload();
  emitEvent("travelled", { entry: state.entry, path: location.pathname, query: location.search.slice(1) });
});
