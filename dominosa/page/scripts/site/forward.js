// All that the pages of version 1.1 load now. Such a page leads to its puzzle in the site's index,
// and that version's index, which a cache may still hold, to the present one.

/** @type {{edition: string, index: string}} Python writes it in front. */
const { edition, index } = Reflect.get(self, "site");
const [puzzle] = JSON.parse(document.getElementById("data")?.textContent ?? "").puzzles;
const address = location.hash || (puzzle ? `#${puzzle.day || puzzle.number}` : "");
const link = `${index}?edition=${edition}-${Date.now()}${address}`;
if (!location.search.includes(edition)) location.replace(link);
