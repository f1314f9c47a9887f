// The tabs beside the editor.
import { any } from "./elements.js";

const tabs = [...document.querySelectorAll<HTMLElement>("[role=tab]")];

export function showTab(name: string): void {
  for (const tab of tabs) {
    const panel = tab.getAttribute("aria-controls") ?? "";
    tab.ariaSelected = String(panel === name);
    tab.tabIndex = panel === name ? 0 : -1;
    any(panel).hidden = panel !== name;
  }
}

tabs.forEach((tab, index) => {
  tab.onclick = () => showTab(tab.getAttribute("aria-controls") ?? "");
  tab.onkeydown = ({ key }) => {
    const way = { ArrowLeft: tabs.length - 1, ArrowRight: 1 }[key];
    if (way === undefined) return;
    tabs[(index + way) % tabs.length].focus();
    tabs[(index + way) % tabs.length].click();
  };
});
