const { students, exercises } = JSON.parse(byId("class").textContent);
const PAGE = 200;
const STATUSES = { p: "passed", f: "failed", r: "review", m: "missing" };

const link = student => make("a", { href: `feedback/${student.page}.html` }, student.id);
const status = (name, text) => make("span", { className: `status ${name}` }, text);
const numeric = text => (text === "" ? Infinity : Number(text));

function drawSummary() {
  const percents = students.filter(each => each.percent !== "").map(each => Number(each.percent)).sort((a, b) => a - b);
  const middle = (percents.length - 1) / 2;
  const mean = percents.reduce((sum, percent) => sum + percent, 0) / percents.length;
  const median = (percents[Math.floor(middle)] + percents[Math.ceil(middle)]) / 2;
  byId("summary").textContent = `${counted(students.length, "student")}, ${counted(exercises.length, "exercise")}.`
    + (percents.length ? ` Mean ${mean.toFixed(1)}%, median ${median.toFixed(1)}%.` : "");

  const bins = Array(11).fill(0);
  percents.forEach(percent => bins[Math.min(10, Math.floor(percent / 10))]++);
  byId("distribution").append(...bins.map((count, bin) => make("div",
    { role: "listitem", title: `${bin === 10 ? "100%" : `From ${bin * 10}% to under ${bin * 10 + 10}%`}: ${counted(count, "student")}` },
    count ? String(count) : "",
    make("b", { style: `height: ${80 * count / Math.max(1, ...bins)}%` }),
    make("small", {}, `${bin * 10}%`))));
}

function drawQueue() {
  const list = byId("queue").querySelector("ul");
  for (const student of students) {
    student.marks.forEach((mark, index) => {
      if (mark[0] === "r") list.append(make("li", {}, link(student), `, ${exercises[index].name}: `, ...message(mark.slice(1))));
    });
  }
  byId("queue").hidden = !list.children.length;
}

function drawMistakes() {
  const mistakes = exercises.flatMap(exercise => exercise.mistakes.map(mistake => ({ ...mistake, exercise: exercise.name })))
    .sort((a, b) => b.students - a.students).slice(0, 8);
  const cells = (tag, texts) => make("tr", {}, ...texts.map(text => make(tag, { title: text }, ...message(text))));
  byId("mistakes").append(
    mistakes.length ? cells("th", ["Students", "Exercise", "Kind", "For example"]) : cells("td", ["None."]),
    ...mistakes.map(each => cells("td", [String(each.students), each.exercise, each.kind, each.example])));
}

function drawCases() {
  byId("cases").append(...exercises.map(exercise => make("div", {},
    make("h3", {}, `${exercise.name} (${exercise.handedIn})`),
    ...exercise.cases.map(test => {
      const rate = Math.round(100 * test.passed / Math.max(1, exercise.handedIn));
      return make("div", {}, make("span", {}, test.name),
        make("span", { className: "bar" }, make("b", { style: `width: ${rate}%` })), make("span", {}, `${rate}%`));
    }))));
}

function markCell(mark) {
  if (mark[0] === "o") return `${mark.slice(1)} (by hand)`;
  return status(STATUSES[mark[0]], "rm".includes(mark[0]) ? STATUSES[mark[0]] : mark.slice(1));
}

const markKey = mark => (mark[0] === "r" ? Infinity : mark[0] === "m" ? -1 : Number(mark.slice(1)));
const columns = [
  { title: "Student", key: each => each.id, cell: link },
  { title: "Name", key: each => each.name, cell: each => each.name + (each.unlisted ? " (not on the roster)" : "") },
  ...exercises.map((exercise, index) => ({
    title: `${exercise.name} /${exercise.max}`, key: each => markKey(each.marks[index]), cell: each => markCell(each.marks[index]),
  })),
  { title: "Total", key: each => numeric(each.total), cell: each => each.total },
  { title: "Percent", key: each => numeric(each.percent), cell: each => each.percent },
  { title: "Status", key: each => each.status, cell: each => status(each.status, each.status) },
];

const folded = text => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
students.forEach(each => { each.words = folded(`${each.id} ${each.name} ${each.status}`); });
let limit = PAGE;

// Only a page of rows is ever in the document, which keeps a large class quick.
function drawRows() {
  const query = folded(byId("search").value.trim());
  const found = students.filter(each => each.words.includes(query));
  byId("students").tBodies[0].replaceChildren(...found.slice(0, limit).map(student =>
    make("tr", {}, ...columns.map(column => make("td", {}, column.cell(student))))));
  byId("shown").textContent = `Showing ${Math.min(limit, found.length)} of ${counted(found.length, "student")}.`;
  byId("more").hidden = found.length <= limit;
}

function sortBy(column, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  const collator = new Intl.Collator("en", { numeric: true });
  const compare = (a, b) => (typeof a === "string" ? collator.compare(a, b) : (a > b) - (a < b));
  students.sort((a, b) => sign * compare(column.key(a), column.key(b)));
  [...heading.parentNode.children].forEach(other => other.removeAttribute("aria-sort"));
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  drawRows();
}

byId("students").tHead.append(make("tr", {}, ...columns.map(column => make("th", { scope: "col" },
  make("button", { onclick: event => sortBy(column, event.currentTarget.parentNode) }, column.title)))));
byId("search").oninput = () => { limit = PAGE; drawRows(); };
byId("more").onclick = () => { limit += PAGE; drawRows(); };
drawSummary();
drawQueue();
drawMistakes();
drawCases();
drawRows();
