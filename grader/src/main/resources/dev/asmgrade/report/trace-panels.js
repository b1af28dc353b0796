// The panels. Each draws itself from the state at the chosen step.

const GENERAL = word === 8
  ? ["rax", "r8", "rbx", "r9", "rcx", "r10", "rdx", "r11", "rsi", "r12", "rdi", "r13", "rbp", "r14", "rsp", "r15"]
  : ["eax", "esi", "ebx", "edi", "ecx", "ebp", "edx", "esp"];
const [STACK_POINTER, FRAME_POINTER] = word === 8 ? ["rsp", "rbp"] : ["esp", "ebp"];
const FLAGS = ["CF", "PF", "AF", "ZF", "SF", "DF", "OF"];
const lines = new Map();
const lineOf = place => lines.get(`${place.file}:${place.line}`);
const none = text => make("span", { className: "none" }, text);

function buildListing() {
  record.files.forEach((file, index) => {
    const part = make("div", {}, make("h2", {}, file.name));
    file.lines.forEach(({ number, text }, at) => {
      const line = make("div", { className: `line${number > (file.lines[at - 1]?.number ?? 0) + 1 ? " skips" : ""}` },
        make("span", { className: "number", onclick: () => line.classList.toggle("stops") }, String(number)),
        make("span", { className: "text" }, text));
      lines.set(`${index}:${number}`, line);
      part.append(line);
    });
    byId("listing").append(part);
  });
}

function drawListing() {
  const step = steps[position];
  byId("listing").querySelectorAll(".current, .calling").forEach(line => line.classList.remove("current", "calling"));
  const line = lineOf(step);
  if (!line) return;
  line.classList.add(step.action ? "calling" : "current");
  const panel = byId("listing");
  const offset = line.offsetTop - panel.scrollTop;
  if (offset < 50 || offset > panel.clientHeight - 60) panel.scrollTop = line.offsetTop - panel.clientHeight / 2;
}

/** A step in words. */
function describe(step) {
  const source = step.action ? "" : lineOf(step)?.lastChild.textContent.trim().replace(/\s+/g, " ");
  return source ? [`${record.files[step.file].name}:${step.line}\u2002`, make("code", {}, source)] : withAddresses(step.text ?? "");
}

function drawNow() {
  const step = steps[position];
  const gap = step.leftOut ?? steps[position + 1]?.leftOut;
  const ran = steps[last].n.toLocaleString("en");
  byId("now").replaceChildren(
    make("b", {}, step.action ? `After step ${step.n.toLocaleString("en")} of ${ran}.\u2002` : `Step ${(step.n + 1).toLocaleString("en")} of ${ran} is next.\u2002`),
    ...describe(step),
    gap ? make("span", { className: "gap" }, `${counted(gap, "step")} ${step.leftOut ? "before" : "after"} this one are left out`) : "");
  byId("slider").value = position;
}

function drawRegisters() {
  const wide = (name, nodes) => {
    const view = cell(name, [name], state.get(name), nodes);
    view.classList.add("wide");
    return view;
  };
  const present = (prefix, count) => Array.from({ length: count }, (_, index) => prefix + index).filter(name => state.has(name));
  byId("registers").replaceChildren(
    ...GENERAL.map(name => cell(name, [name], state.get(name), valueView(state.get(name), "raw"))),
    ...present("xmm", 16).map(name => wide(name, vectorView(state.get(name)))),
    ...present("st", 8).map(name => wide(name, [real(state.get(name))])));
  const before = undo[position].find(([place]) => place === "flags")?.[1];
  byId("flags").replaceChildren(...FLAGS.map((name, index) => {
    const bit = state.get("flags")[index];
    const view = cell(name, ["flags"], bit, [bit === "?" ? undefinedView("?") : bit]);
    view.classList.toggle("changed", Boolean(before) && before[index] !== bit);
    return view;
  }));
}

function drawStack() {
  const top = parseInt(state.get(STACK_POINTER), 16);
  const base = parseInt(state.get(FRAME_POINTER), 16);
  const start = top - top % word;
  const frames = withPrefix("frame ").map(text => ({ slot: parseInt(text, 16), name: text.slice(text.indexOf(" ") + 1) }))
    .filter(frame => frame.slot >= start).sort((a, b) => a.slot - b.slot);
  const row = (address, note) => {
    const digits = digitsAt(address, word);
    const marks = [note, address === base && `\u2190 ${FRAME_POINTER}`].filter(Boolean).join(" ");
    return cell(STACK_POINTER + (address < top ? address - top : address > top ? `+${address - top}` : ""), [wordPlace(address)], digits, valueView(digits, "raw"), marks);
  };
  const range = (from, to) => Array.from({ length: Math.max(0, (Math.min(to, start + 48 * word) - from) / word) }, (_, index) => from + index * word);
  const group = (name, outside, rows) => (rows.length ? make("div", { className: `frame${outside ? " outside" : ""}` }, make("h3", {}, name), ...rows) : "");
  const set = address => state.has(wordPlace(address));
  const groups = [group("red zone", true, range(start - (word === 8 ? 128 : 0), start).filter(set).map(address => row(address)))];
  let next = start;
  for (const frame of frames) {
    groups.push(group(frame.name, false, range(next, frame.slot + word).map(address => row(address, address === frame.slot && "return address"))));
    next = frame.slot + word;
  }
  groups.push(group(frames.length ? "the caller" : "", true, range(next, next + (frames.length ? 8 : 48) * word).filter(set).map(address => row(address))));
  byId("stack").replaceChildren(...(groups.some(Boolean) ? groups : [none("Nothing is on it.")]));
}

function regionView(region) {
  const end = Math.max(0, ...region.fields.map(field => field.offset + field.size));
  const view = make("div", { className: `region${region.freed ? " freed" : ""}` },
    make("h3", {}, region.heap ? addressView(region.address) : "", make("span", {}, ` ${region.label}${region.freed ? ", freed" : ""}`)),
    ...region.fields.map(({ name, offset, size, form }) => {
      const digits = digitsAt(region.address + offset, size);
      const field = cell(name || "value", placesAt(region.address + offset, size), digits, valueView(digits, form));
      field.classList.toggle("cookie", name === "cookie");
      return field;
    }),
    region.size - end >= word ? none(`and ${counted(region.size - end, "more byte")}`) : "");
  view.style.setProperty("--hue", hueOf(region.address, region));
  return view;
}

/** Each pointer field gets an arrow, through the margin, to the region that it points into. */
function drawRegions() {
  const panel = byId("regions");
  const views = regions.map(regionView);
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  panel.replaceChildren(...(views.length ? views : [none("Nothing has been allocated.")]), svg);
  const origin = panel.getBoundingClientRect();
  const middle = element => element.getBoundingClientRect().top + element.getBoundingClientRect().height / 2 - origin.top;
  const arrows = [...panel.querySelectorAll(".region:not(.freed) .cell .address")].flatMap(pointer => {
    const target = views[regions.indexOf(regionAt(Number(pointer.dataset.address)))];
    return target ? [{ from: middle(pointer), to: middle(target.firstChild), x: target.offsetLeft, hue: pointer.style.getPropertyValue("--hue") }] : [];
  });
  arrows.forEach(({ from, to, x, hue }, index) => {
    const path = svg.appendChild(document.createElementNS(svg.namespaceURI, "path"));
    path.setAttribute("d", `M${x + 10} ${from} H${x - 12 - 5 * (index % 3)} V${to} H${x - 1} m-6 -4 l6 4 l-6 4`);
    path.style.setProperty("--hue", hue);
  });
  panel.querySelector(".changed")?.scrollIntoView({ block: "nearest" });
}

function drawCalls() {
  const rows = state.get("calls")?.split("\n").map(row => row.split("\t")) ?? [];
  const mark = (sign, made) => (sign === "=" ? ["passed", "\u2713"] : sign !== ">" ? ["", ""] : position === last ? ["failed", "\u2717"] : ["", made ? "\u2026" : "\u25b7"]);
  byId("expected").replaceChildren(
    ...(rows.length ? [make("tr", {}, make("th"), make("th", {}, "expected"), make("th", {}, "so far"))] : []),
    ...rows.map(([sign, expected, made]) => make("tr", {},
      make("td", { className: mark(sign, made)[0] }, mark(sign, made)[1]), make("td", {}, expected), make("td", {}, ...withAddresses(made)))));
  const calls = record.calls.filter(call => call.start <= position).slice(-40);
  const least = Math.min(...calls.map(call => call.depth));
  byId("tree").replaceChildren(...calls.map(call => make("button", {
    className: `value call${call.library ? " library" : ""}${call.end > position ? " running" : ""}`,
    style: `padding-left: ${Math.min(12, call.depth - least)}em`,
    onclick: () => show(call.start),
  }, ...withAddresses(`${call.text} ${call.end <= position ? call.ending : ""}`))));
  byId("tree").lastChild?.scrollIntoView({ block: "nearest" });
}

function show(target) {
  const focused = document.activeElement?.dataset?.place;
  moveTo(target);
  regions = shownRegions();
  [drawListing, drawNow, drawRegisters, drawStack, drawRegions, drawCalls].forEach(draw => draw());
  byId("output").replaceChildren(state.get("output") ?? none("None yet. Output shows here once it leaves its buffer."));
  byId("output").parentNode.scrollTop = byId("output").scrollHeight;
  if (focused) document.querySelector(`[data-place="${focused}"]`)?.focus({ preventScroll: true });
}
