// How values look. An address has one colour wherever it sits, and a heap block also has a letter.

const blockStarts = new Set(record.regions.filter(region => region.heap).map(region => region.address).sort((a, b) => a - b));
const blockNumbers = new Map([...blockStarts].map((address, number) => [address, number]));
const STACK_START = word === 8 ? 0x7ffff0000000 : 0xf0000000;
const STACK_END = STACK_START + 0x0fffe000;
let regions = [];

function letter(region) {
  const number = blockNumbers.get(region.address);
  return String.fromCharCode(65 + number % 26) + (Math.floor(number / 26) || "");
}

const hueOf = (address, region) => ((region?.heap ? blockNumbers.get(region.address) : Math.floor(address / 4) % 997) * 137.5 + 210) % 360;
const regionAt = address => regions.find(({ address: start, size }) => address >= start && address < start + Math.max(1, size))
  ?? regions.find(region => region.heap && address === region.address + region.size);

/** Null for a number that points at nothing that the page shows. */
function addressView(address) {
  const region = regionAt(address);
  if (!region && (address < STACK_START || address > STACK_END || (word === 4 && address < STACK_END - 0x1000000))) return null;
  const offset = region && address > region.address ? `+${address - region.address}` : "";
  const view = make("span", {
    className: region?.heap ? `address${region.freed ? " freed" : ""}` : "address elsewhere",
    title: `0x${address.toString(16)}${region ? `: ${region.label}` : ", on the stack"}`,
  }, word === 8 && address > 0xffffffff ? "\u2026" + address.toString(16).slice(-6) : "0x" + address.toString(16));
  view.style.setProperty("--hue", hueOf(address, region));
  view.dataset.address = address;
  view.append(region ? make("b", {}, (region.heap ? letter(region) : region.label) + offset) : "");
  return view;
}

const undefinedView = text => make("span", { className: "undefined", title: "Undefined: never set, or lost in a call" }, text);

function real(digits) {
  const view = new DataView(Uint8Array.from(digits.match(/../g), pair => parseInt(pair, 16)).buffer);
  return String(digits.length === 8 ? Number(view.getFloat32(0).toPrecision(7)) : view.getFloat64(0));
}

function textView(digits) {
  const bytes = digits.match(/../g)?.reverse() ?? [];
  const end = bytes.includes("??") ? bytes.indexOf("??") : bytes.length;
  const text = JSON.stringify(String.fromCharCode(...bytes.slice(0, end).map(pair => parseInt(pair, 16))));
  return [text.replaceAll("\\u0000", "\\0").replace(/[\x7f-\xff]/g, c => "\\x" + c.charCodeAt(0).toString(16)), end < bytes.length ? undefinedView("?") : ""];
}

/** Nodes for hex digits, in one of the record's forms. */
function valueView(digits, form) {
  if (/^\?+$/.test(digits)) return [undefinedView("undefined")];
  if (form === "text") return textView(digits);
  if (digits.includes("?")) {
    // Small numbers read the same in decimal, so a register with a defined low half stays easy to follow.
    const low = /^\?+([0-9a-f]+)$/.exec(digits);
    return low ? [undefinedView("?"), " ", ...valueView(low[1], "raw")] : digits.split(/(\?+)/).map(part => (part[0] === "?" ? undefinedView(part) : part));
  }
  if (form === "real") return [real(digits)];
  const unsigned = BigInt("0x" + digits);
  const signed = BigInt.asIntN(4 * digits.length, unsigned);
  const address = ["raw", "pointer"].includes(form) && digits.length === 2 * word && addressView(Number(unsigned));
  if (address) return [address];
  if (form === "pointer" && unsigned === 0n) return ["null"];
  if (form === "char" && unsigned >= 32 && unsigned < 127) return [`'${String.fromCharCode(Number(unsigned))}'`];
  if (form === "unsigned") return [String(unsigned)];
  if (form === "signed" || form === "char" || (form === "raw" && signed > -1000000 && signed < 1000000)) return [String(signed)];
  // A word of no known type is often two small ints.
  const halves = form === "raw" && digits.length === 16 ? [digits.slice(8), digits.slice(0, 8)].map(half => BigInt.asIntN(32, BigInt("0x" + half))) : [];
  const isPair = halves.length && halves[1] !== 0n && halves.every(half => half > -100000 && half < 100000);
  return ["0x" + unsigned.toString(16), isPair ? make("span", { className: "note" }, ` (${halves.join(", ")})`) : ""];
}

/** An XMM register, as the floats or the doubles that it more likely holds. */
function vectorView(digits) {
  const lanes = size => digits.match(new RegExp(`.{${size}}`, "g")).reverse();
  const likely = lane => lane.includes("?") || /^0+$/.test(lane) || (Math.abs(real(lane)) > 1e-12 && Math.abs(real(lane)) < 1e12);
  const doubles = lanes(16).every(likely) && !/^\?+[0-9a-f]{8}$/.test(lanes(16)[0]);
  const floats = lanes(8).every(likely);
  const shown = (size, form) => lanes(size).map(lane => (lane.includes("?") ? "?" : valueView(lane, form)[0])).join(", ");
  return [[doubles && `f64: ${shown(16, "real")}`, floats && `f32: ${shown(8, "real")}`].filter(Boolean).join(" or ") || `i32: ${shown(8, "signed")}`];
}

/** Text in which each address is coloured. */
const withAddresses = text => text.split(/(0x[0-9a-f]{6,})/).map((part, index) => (index % 2 && addressView(Number(part))) || part);

/** A named value that can be asked who wrote it. */
function cell(name, places, digits, nodes, note = "") {
  const value = make("button", { className: "value", title: `0x${digits}. Click to see who wrote it.`, onclick: () => whoWrote(name, places) }, ...nodes);
  Object.assign(value.dataset, { name, place: places[0], digits });
  return make("div", { className: `cell${justChanged(places) ? " changed" : ""}` },
    make("span", { className: "name" }, name), value, note && make("span", { className: "note" }, note));
}
