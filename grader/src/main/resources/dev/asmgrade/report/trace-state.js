// The record, and the machine at the chosen step. Moving applies or undoes the steps' changes; nothing is emulated.

const record = JSON.parse(byId("record").textContent);
const { steps, word } = record;
const last = steps.length - 1;
const state = new Map();
const undo = [];
let position = -1;

function moveTo(target) {
  const put = (place, value) => (value ? state.set(place, value) : state.delete(place));
  while (position < Math.min(last, Math.max(0, target))) {
    const changes = Object.entries(steps[++position].set);
    undo[position] = changes.map(([place]) => [place, state.get(place)]);
    changes.forEach(([place, value]) => put(place, value));
  }
  while (position > Math.max(0, target)) {
    undo[position--].forEach(([place, value]) => put(place, value));
  }
}

/** The first later step that passes a test, or else the last. */
function nextWhere(test) {
  const found = steps.findIndex((step, index) => index > position && test(step));
  return found < 0 ? last : found;
}

/** The step that first shows a place's present value; -1 if it has never had one. */
function lastChange(places) {
  return steps.findLastIndex((step, index) => index <= position && places.some(place => place in step.set));
}

const justChanged = places => position > 0 && !steps[position].leftOut && places.some(place => place in steps[position].set);
const wordPlace = address => "@" + (address - address % word).toString(16);

/** Bytes of memory as hex digits, the most significant first, with ?? where undefined. */
function digitsAt(address, size) {
  let digits = "";
  for (let at = address; at < address + size; at++) {
    const end = 2 * (word - at % word);
    digits = (state.get(wordPlace(at))?.slice(end - 2, end) ?? "??") + digits;
  }
  return digits;
}

const placesAt = (address, size) => Array.from({ length: size }, (_, index) => wordPlace(address + index));

const withPrefix = prefix => [...state].filter(([place]) => place.startsWith(prefix)).map(([, value]) => value);

/** The heap blocks and then the globals, by address. */
const shownRegions = () => withPrefix("region ").map(index => record.regions[index])
  .sort((a, b) => b.heap - a.heap || a.address - b.address);
