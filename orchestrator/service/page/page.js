// Whatever comes from the server goes into the page as text. Only a statement is HTML, in a frame that runs nothing.
"use strict";

const POLL_MS = 1000;
const TONES = {
  "Accepted": "good", "Partially Correct": "warn", "Judge Error": "odd", "Skipped": "idle", "Queued": "idle", "Judging": "idle",
};
const EXCERPTS = { input: "Input", expected: "Expected output", output: "Your output", stderr: "Standard error" };

let problem = null; // the one shown
let watched = null; // the id of the submission shown
let unsent = null; // the last body that got no answer, with its idempotency key

const $ = id => document.getElementById(id);
const toneOf = label => TONES[label] ?? "bad";
const labelOf = submission => submission.verdict ?? (submission.status === "queued" ? "Queued" : "Judging");
const badge = label => make("span", `badge ${toneOf(label)}`, label);
const scoreOf = item => item.score == null ? "" : `${item.score} / ${item.score_max}`;
const timeOf = ms => ms < 1000 ? `${Math.round(ms)} ms` : `${(ms / 1000).toFixed(2)} s`;
const sizeOf = kb => `${(kb / 1024).toFixed(1)} MiB`;
const section = (title, ...content) => [make("h2", "", title), ...content];

function make(tag, classes, ...children) {
  const element = document.createElement(tag);
  element.className = classes;
  for (const child of children.flat())
    if (child)
      element.append(child);
  return element;
}

function table(headings, rows) {
  const line = (tag, cells) => make("tr", "", cells.map(cell => make(tag, "", cell)));
  return make("div", "card scroll", make("table", "", line("th", headings), rows.map(cells => line("td", cells))));
}

function notify(text) {
  $("notice").textContent = text;
  $("notice").hidden = !text;
  if (text)
    $("notice").scrollIntoView({ block: "nearest" });
}

const guarded = action => async event => {
  event?.preventDefault();
  notify("");
  try {
    await action();
  } catch (error) {
    notify(error.message);
  }
};

// An error with `passing` set may be gone on another try.
async function api(path, options = {}) {
  const headers = { Authorization: `Bearer ${sessionStorage.token}`, ...options.headers };
  let response, answer;
  try {
    response = await fetch(`api/${path}`, { ...options, headers });
    answer = await response.json();
  } catch {
    throw Object.assign(new Error("The server cannot be reached."), { passing: true });
  }
  if (response.status === 401)
    signOut();
  if (!response.ok)
    throw Object.assign(new Error(`Refused: ${answer.error.message}.`), { passing: response.status === 503 });
  return answer;
}

function showSignedIn(signedIn) {
  $("enter").hidden = signedIn;
  $("account").hidden = $("desk").hidden = !signedIn;
}

function signOut() {
  sessionStorage.clear();
  watched = null;
  showSignedIn(false);
}

async function signIn() {
  $("user").textContent = (await api("me")).user;
  showSignedIn(true);
  await openProblem();
}

// Returns the name of the problem that the address asks for, or else of the first.
async function listProblems() {
  const { problems } = await api("problems");
  const hashOf = entry => `#${encodeURIComponent(entry.name)}`;
  const chosen = problems.find(entry => hashOf(entry) === location.hash) ?? problems[0];
  $("problems").replaceChildren(...problems.map(entry => Object.assign(
    make("a", entry.solved ? "solved" : "", entry.title), { href: hashOf(entry), ariaCurrent: entry === chosen ? "page" : null })));
  return chosen?.name;
}

function fitStatement() {
  const page = $("statement").contentDocument.documentElement;
  $("statement").height = Math.ceil(page.getBoundingClientRect().height) + 4;
}

function showStatement(html) {
  $("statement").hidden = !html;
  $("unstated").hidden = !!html;
  $("statement").contentDocument.documentElement.innerHTML = html ?? "";
  fitStatement();
  for (const image of $("statement").contentDocument.images)
    image.decode().then(fitStatement, () => {});
}

async function openProblem() {
  const address = location.hash;
  const name = await listProblems();
  const opened = name && await api(`problems/${encodeURIComponent(name)}`);
  if (address !== location.hash)
    return;
  $("empty").hidden = !!opened;
  $("problem").hidden = !opened;
  if (!opened)
    return;
  problem = opened;
  watched = null;
  document.title = `${problem.title} - cagejudge`;
  showStatement(problem.statement_html);
  $("language").replaceChildren(new Option("Language", ""), ...problem.languages.map(
    language => new Option(language.name, language.id, false, language.id === sessionStorage.language)));
  $("result").replaceChildren();
  await listHistory();
}

async function listHistory() {
  const query = new URLSearchParams({ problem: problem.name, user: $("user").textContent, limit: 20 });
  const { submissions } = await api(`submissions?${query}`);
  const rows = submissions.map(submission => [
    Object.assign(make("button", "quiet", `#${submission.id}`), { onclick: guarded(() => watch(submission.id)) }),
    new Date(submission.created_at).toLocaleString(), submission.language, badge(labelOf(submission)), scoreOf(submission),
  ]);
  $("history").replaceChildren(
    ...rows.length ? section("Your submissions", table(["Submission", "Sent", "Language", "Verdict", "Score"], rows)) : []);
}

function heroOf(submission) {
  const { progress } = submission;
  const tiles = {
    "Score": scoreOf(submission),
    "Tests passed": submission.total && `${submission.passed} / ${submission.total}`,
    "Time": submission.time_ms && timeOf(submission.time_ms),
    "Memory": submission.memory_kb && sizeOf(submission.memory_kb),
    "Tests run": progress && `${progress.done} / ${progress.total}`,
  };
  return make("div", `card hero ${toneOf(labelOf(submission))}`,
    make("strong", "", labelOf(submission)),
    make("p", "muted", `Submission #${submission.id}, ${submission.source}`),
    submission.error && make("p", "note", submission.error),
    make("dl", "tiles", Object.entries(tiles).map(
      ([name, value]) => value && make("div", "", make("dt", "", name), make("dd", "", value)))),
    submission.status !== "done" && Object.assign(make("progress", ""), progress && { max: progress.total, value: progress.done }));
}

function rowOf(test, open) {
  const ran = test.verdict !== "Skipped";
  const cells = [make("span", "", test.name), badge(test.verdict), make("span", "muted", scoreOf(test)),
    make("span", "number", ran && timeOf(test.time_ms)), make("span", "number", ran && sizeOf(test.memory_kb))];
  const detail = [
    ...[test.feedback, test.message, test.ended_by && `Ended by ${test.ended_by}.`].filter(Boolean).map(
      text => make("p", `note ${toneOf(test.verdict)}`, text)),
    ...Object.entries(EXCERPTS).filter(([key]) => test[key]).flatMap(
      ([key, title]) => [make("h3", "", title, test[key].truncated && " (in part)"), make("pre", "", test[key].text)]),
  ];
  if (!detail.length)
    return make("div", "test", make("div", "row", cells));
  return Object.assign(make("details", "test", make("summary", "row", cells), make("div", "detail", detail)), { open });
}

function showResult(submission) {
  const { guard = [], groups = [], tests = [], compile_output: log } = submission;
  const failure = tests.find(test => !["Accepted", "Skipped"].includes(test.verdict));
  const ran = tests.some(test => test.verdict !== "Skipped");
  $("result").replaceChildren(
    heroOf(submission),
    ...guard.length ? section("Forbidden calls", make("pre", "card", guard.join("\n"))) : [],
    ...log ? section("Compiler", make("pre", "card", log)) : [],
    ...groups.length ? section("Groups", table(["Group", "Verdict", "Score"],
      groups.map(group => [group.name, badge(group.verdict), scoreOf(group)]))) : [],
    ...ran ? section("Tests", make("div", "card", tests.map(test => rowOf(test, test === failure)))) : []);
}

// Rides out a restart of the server.
async function poll(id, wait) {
  try {
    return await api(`submissions/${id}?wait=${wait}`);
  } catch (error) {
    if (!error.passing)
      throw error;
    await new Promise(resolve => setTimeout(resolve, POLL_MS));
    return null;
  }
}

async function watch(id) {
  watched = id;
  for (let wait = 0; ; wait = POLL_MS / 1000) {
    const submission = await poll(id, wait);
    if (watched !== id)
      return;
    if (submission)
      showResult(submission);
    if (wait === 0)
      $("result").scrollIntoView({ block: "nearest" });
    if (submission?.status === "done")
      break;
  }
  await Promise.all([listProblems(), listHistory()]);
}

// A chosen file is sent byte for byte, unless its text was edited afterwards.
async function source() {
  const [file] = $("file").files;
  if (!file)
    return { code: $("code").value };
  const bytes = new Uint8Array(await file.arrayBuffer());
  return { filename: file.name, code_base64: btoa(Array.from(bytes, byte => String.fromCharCode(byte)).join("")) };
}

async function send() {
  const language = sessionStorage.language = $("language").value;
  const body = JSON.stringify({ problem: problem.name, language, wait: false, ...await source() });
  if (unsent?.body !== body)
    unsent = { body, key: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  $("submit").disabled = true;
  const { id } = await api("judge", { method: "POST", body, headers: { "Idempotency-Key": unsent.key } })
    .finally(() => $("submit").disabled = false);
  unsent = null;
  await listHistory();
  await watch(id);
}

async function loadFile() {
  const [file] = $("file").files;
  if (!file)
    return;
  const language = problem.languages.find(entry => entry.extensions.some(extension => file.name.endsWith(extension)));
  $("language").value = language?.id ?? $("language").value;
  $("code").value = await file.text();
}

$("enter").onsubmit = guarded(() => {
  sessionStorage.token = $("token").value.trim();
  $("enter").reset();
  return signIn();
});
$("leave").onclick = () => {
  signOut();
  $("send").reset();
};
$("send").onsubmit = guarded(send);
$("file").onchange = guarded(loadFile);
$("code").oninput = () => $("file").value = "";
addEventListener("hashchange", guarded(openProblem));
addEventListener("resize", fitStatement);
addEventListener("load", guarded(() => sessionStorage.token ? signIn() : showSignedIn(false)));
