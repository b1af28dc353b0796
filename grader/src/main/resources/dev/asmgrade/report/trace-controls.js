// The buttons and their keys.

let timer = null;
const atBreakpoint = step => !step.action && lineOf(step)?.classList.contains("stops");
const answer = (...nodes) => byId("now").append(make("span", { className: "answer" }, ...nodes));

/** Goes to the step that wrote a place. A step's changes are the work of the one before it, or of the library. */
function whoWrote(name, places) {
  const seen = lastChange(places);
  if (seen <= 0 || steps[seen].leftOut) {
    drawNow();
    answer(seen > 0 ? `${name} was last written in the steps that are left out` : `Nothing has written ${name} since the run began`);
    return;
  }
  show(steps[seen].action === "leave" ? seen : seen - 1);
  answer(`This is what last wrote ${name}`);
}

function setPlaying(playing) {
  clearInterval(timer);
  timer = !playing ? null : setInterval(() => {
    show(position + 1);
    if (position === last || atBreakpoint(steps[position])) setPlaying(false);
  }, Number(byId("speed").value));
  byId("play").textContent = playing ? "Pause" : "Play";
}

function setSpeed(index) {
  byId("speed").selectedIndex = index;
  setPlaying(timer !== null);
}

const outOf = depth => show(nextWhere(step => step.depth <= depth));
const actions = {
  Home: () => show(0),
  End: () => show(last),
  ArrowLeft: () => show(position - 1),
  ArrowRight: () => show(position + 1),
  o: () => outOf(steps[position].depth),
  u: () => outOf(steps[position].depth - 1),
  c: () => show(nextWhere(atBreakpoint)),
  m: () => record.mistake >= 0 && show(record.mistake),
  b: () => lineOf(steps[position])?.classList.toggle("stops"),
  p: () => {
    if (position === last) show(0);
    setPlaying(timer === null);
  },
  w: () => {
    if (document.activeElement.dataset.place) return document.activeElement.click();
    document.querySelector("#registers .value").focus();
    drawNow();
    return answer("Choose a value with Tab, and press W; or click one");
  },
  1: () => setSpeed(0),
  2: () => setSpeed(1),
  3: () => setSpeed(2),
};

function act(key) {
  if (!"p123b".includes(key)) setPlaying(false);
  actions[key]();
}

document.onkeydown = event => {
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  if (Object.hasOwn(actions, key) && !event.ctrlKey && !event.metaKey && !event.altKey) {
    event.preventDefault();
    act(key);
  }
};
document.querySelectorAll("[data-key]").forEach(button => { button.onclick = () => act(button.dataset.key); });
byId("speed").onchange = () => setPlaying(timer !== null);
Object.assign(byId("slider"), { max: last, oninput: event => show(Number(event.target.value)) });
window.onresize = drawRegions;

document.title = byId("title").textContent = record.title + (record.caseName && `: ${record.caseName}`);
byId("inputs").textContent = record.inputs.map(input => input.replace(/^call: /, "")).join("; ");
buildListing();
byId("mistake").hidden = record.mistake < 0;
for (const finding of record.findings) {
  const [headline, ...rest] = finding.text.trimEnd().split("\n");
  Object.assign(byId("finding"), { hidden: false, className: finding.severity })
    .append(make("b", {}, headline), ...rest.map(line => make("div", { className: /^ +\w+: /.test(line) ? "prose" : "" }, line)));
  lineOf(finding)?.classList.add("blamed");
}
const leftOut = steps.find(step => step.leftOut)?.leftOut;
if (leftOut) byId("inputs").after(make("p", {}, `A long run: ${counted(leftOut, "step")} in the middle are left out.`));
show(record.mistake);
