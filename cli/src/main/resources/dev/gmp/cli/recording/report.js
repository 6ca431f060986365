// Text from the recording reaches the page only as text nodes, never as markup.
const data = JSON.parse(document.getElementById("data").textContent);
const report = data.report;

const byId = id => document.getElementById(id);
const count = number => number.toLocaleString("en-US");
const counted = (number, noun) => `${count(number)} ${noun}${number === 1 ? "" : "s"}`;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function duration(nanos) {
  const units = [[7200e9, 3600e9, "h"], [120e9, 60e9, "min"], [1e9, 1e9, "s"], [1e6, 1e6, "ms"], [1e3, 1e3, "us"]];
  const [, size, name] = units.find(([least]) => nanos >= least) ?? [0, 1, "ns"];
  const value = nanos / size;
  return `${value.toFixed(value < 9.95 && size > 1 ? 1 : 0)} ${name}`;
}

function showHeader() {
  const name = report.file.split("/").filter(Boolean).pop();
  const start = new Date(Date.parse(report.start) + report.fromNanos / 1e6);
  document.title = `gmp report: ${name}`;
  byId("file").append(name);
  byId("facts").append([
    `${duration(report.toNanos - report.fromNanos)} from ${start.toISOString().slice(0, 19).replace("T", " ")} UTC`,
    counted(report.procs, "processor"),
    counted(report.events, "gmp event"),
  ].join(" · "));
  byId("notes").append(...report.notes.map(note => element("p", "", note)));
}

function showFindings() {
  for (const finding of report.findings) {
    const sentence = finding.text.split("`").map((part, index) => (index % 2 ? element("code", "", part) : part));
    const stack = finding.stack ?? [];
    const more = element("details", "", element("summary", "", stack.length ? "Stack, and what to do" : "What to do"));
    more.append(element("p", "", finding.advice));
    if (finding.thread) more.append(element("p", "thread", `Longest in thread "${finding.thread}"`));
    if (stack.length) more.append(element("pre", "", stack.join("\n")));
    byId("findings").append(element("li", finding.kind, ...sentence, more));
  }
  if (!report.findings.length) byId("findings").append(element("li", "run", data.noFindings));
}

function showWaits() {
  const waits = report.waits;
  byId("wait-count").append(counted(waits.count, waits.sampled ? "sample" : "wait"));
  const figures = [["half within", waits.p50Nanos], ["99% within", waits.p99Nanos], ["longest", waits.longestNanos]];
  for (const [name, nanos] of figures) {
    byId("percentiles").append(element("div", "", element("dt", "", name), element("dd", "", duration(nanos))));
  }
  const most = Math.max(1, ...waits.histogram.map(bucket => bucket.count));
  for (const bucket of waits.histogram) {
    const bar = element("div", "bar");
    bar.style.width = bucket.count ? `max(2px, ${100 * bucket.count / most}%)` : "0";
    byId("histogram").append(
      element("tr", "", element("th", "", bucket.label), element("td", "", bar), element("td", "", count(bucket.count))));
  }
}

function showSites(id, sites, unit) {
  const row = (tag, first, ...rest) =>
    element("tr", "", element(tag, "site", first), ...rest.map(cell => element(tag, "", cell)));
  byId(`${id}-section`).hidden = !sites.length;
  byId(id).append(row("th", "Method", "On", unit, "In all", "Longest"));
  for (const site of sites) {
    const name = element("code", "", site.method.split(".").slice(-2).join(".") || "unknown");
    const stack = element("details", "", element("summary", "", name), element("pre", "", site.stack.join("\n")));
    byId(id).append(
      row("td", stack, site.reason, count(site.count), duration(site.totalNanos), duration(site.longestNanos)));
  }
}

showHeader();
showFindings();
showWaits();
showSites("blocks", report.blockProfile, "Times");
showSites("still", report.stillBlocked, "Threads");
if (report.blockedByReason.length) {
  const totals = report.blockedByReason.map(each => `${each.reason} ${duration(each.totalNanos)}`);
  byId("reasons").append(`Exact totals: ${totals.join(", ")}.`);
}
