// Keeps what is shown in the page's address, so that a reload, a copy or Back shows it again.

/** The controls, each before those whose choices depend on it. */
const remembered = ["group", "axis", "detail", "run", "other", "filter", "find", "pruned", "questions"];

let restoring = false;

/** @param {string} id */
function valueOf(id) {
  return id === "pruned" ? String(input(id).checked) : select(id).value;
}

/** @param {boolean} asNewEntry whether Back is to undo the change */
function remember(asNewEntry) {
  const address = "#" + new URLSearchParams(remembered.map((id) => [id, valueOf(id)]));
  if (!restoring && address !== location.hash) history[asNewEntry ? "pushState" : "replaceState"](null, "", address);
}

/**
 * Sets every control as the address says, and otherwise as the page starts.
 * @param {Record<string, () => void>} handlers
 */
function restore(handlers) {
  const wanted = new URLSearchParams(location.hash.slice(1));
  restoring = true;
  select("group").selectedIndex = select("filter").selectedIndex = 0;
  select("axis").value = view.cost;
  input("find").value = "";
  input("pruned").checked = wanted.get("pruned") !== "false";
  for (const id of ["other", "questions"]) select(id).replaceChildren();
  handlers.group();
  for (const id of remembered) {
    const value = wanted.get(id);
    const offered = id === "find" || [...(select(id).options ?? [])].some((option) => option.value === value);
    if (value !== null && offered && value !== valueOf(id)) {
      select(id).value = value;
      handlers[id]();
    }
  }
  restoring = false;
}
