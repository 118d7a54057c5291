// Sorts and filters the report's grid, and opens an author's details. It moves nodes, and never parses text as HTML.
"use strict";

const grid = /** @type {HTMLTableElement} */ (document.getElementById("grid"));
const filter = /** @type {HTMLInputElement} */ (document.getElementById("filter"));
const nobody = /** @type {HTMLElement} */ (document.getElementById("nobody"));
const details = /** @type {HTMLElement} */ (document.getElementById("details"));
const dialog = /** @type {HTMLDialogElement} */ (details.parentElement);
const headings = Array.from(grid.rows[0].cells);
const rows = Array.from(grid.tBodies[0].rows);
const tones = ["bad", "warn", "good"];
const collator = new Intl.Collator(undefined, {numeric: true});

/**
 * @param {HTMLTableRowElement} row
 * @param {number} column
 * @returns {string | number}
 */
function sortKey(row, column) {
    const cell = row.cells.item(column);
    const text = cell?.textContent ?? "";
    if (headings[column].dataset.case) return tones.findIndex((tone) => cell?.classList.contains(tone));
    if (headings[column].classList.contains("number")) return text === "" ? -Number.MAX_VALUE : Number(text);
    return text;
}

/** @param {number} column */
function sortBy(column) {
    const sign = headings[column].getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const heading of headings) heading.removeAttribute("aria-sort");
    headings[column].setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const keyed = rows.map((row) => ({row, key: sortKey(row, column)}));
    keyed.sort((a, b) => sign * (typeof a.key === "string" ? collator.compare(a.key, `${b.key}`) : a.key - +b.key));
    grid.tBodies[0].replaceChildren();
    for (const {row} of keyed) grid.tBodies[0].append(row);
}

/**
 * Without accents or letter case.
 * @param {string | null} text
 * @returns {string}
 */
function plain(text) {
    return (text ?? "").normalize("NFD").replace(/\p{M}/gu, "").toLowerCase().trim();
}

function applyFilter() {
    const wanted = plain(filter.value);
    for (const row of rows) {
        const [author, verdict, language] = [0, 2, 3].map((column) => plain(row.cells[column].textContent));
        row.hidden = !author.includes(wanted) && verdict !== wanted && language !== wanted;
    }
    nobody.hidden = rows.some((row) => !row.hidden);
}

/**
 * @param {string} id
 * @returns {Node}
 */
function copyOf(id) {
    const template = document.getElementById(id);
    return template instanceof HTMLTemplateElement ? template.content.cloneNode(true) : new DocumentFragment();
}

/**
 * @param {string | undefined} row
 * @param {string | undefined} chosenCase
 */
function showDetails(row, chosenCase) {
    details.replaceChildren(copyOf(`author-${row}`), copyOf(`failures-${row}`));
    const failures = Array.from(details.querySelectorAll("section"));
    for (const failure of failures) failure.querySelector(".panes")?.prepend(copyOf(`given-${failure.dataset.case}`));
    dialog.showModal();
    dialog.scrollTop = 0;
    failures.slice(1).find((failure) => failure.dataset.case === chosenCase)?.scrollIntoView();
}

grid.addEventListener("click", (event) => {
    const cell = event.target instanceof Element ? event.target.closest("th, td") : null;
    if (!(cell instanceof HTMLTableCellElement)) return;
    if (headings.includes(cell)) sortBy(cell.cellIndex);
    else showDetails(cell.parentElement?.dataset.row, headings[cell.cellIndex].dataset.case);
});
dialog.addEventListener("click", (event) => {
    if (event.target === dialog) dialog.close();
});
filter.addEventListener("input", applyFilter);
