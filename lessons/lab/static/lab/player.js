// Plays one world period by period. Every number comes from the server; this only turns the pages.
const WHOLE_RUN_MS = 16000;
const SLOWEST_STEP_MS = 600;

// Kept outside the markup, which a live update may replace.
const states = new Map();

const slider = (player) => player.querySelector("input[type=range]");

function stateOf(player) {
  if (!states.has(player.id)) states.set(player.id, { period: 1, timer: null, frames: new Map() });
  return states.get(player.id);
}

function frame(state, json) {
  if (!state.frames.has(json)) state.frames.set(json, JSON.parse(json));
  return state.frames.get(json)[state.period - 1];
}

function draw(player) {
  const state = stateOf(player);
  slider(player).value = player.querySelector("[data-period]").textContent = state.period;
  player.querySelector("[data-play]").ariaPressed = Boolean(state.timer);
  player.classList.toggle("shifted", state.period >= Number(player.dataset.shift || Infinity));
  for (const readout of player.querySelectorAll("[data-values]")) readout.textContent = frame(state, readout.dataset.values);
  for (const shelf of player.querySelectorAll("[data-bars]")) {
    frame(state, shelf.dataset.bars).forEach((count, item) => {
      shelf.children[item].classList.toggle("unshown", count === 0);
      shelf.children[item].querySelector("rect").setAttribute("height", count);
    });
  }
  const last = Number(slider(player).max);
  uncover(player.closest(".player-stage")?.querySelector(".figures"), last > 1 ? (100 * (state.period - 1)) / (last - 1) : 100);
}

function uncover(chart, percent) {
  const curtain = chart?.querySelector(".curtain");
  if (!curtain) return;
  curtain.setAttribute("x", `${percent}%`);
  curtain.setAttribute("width", percent < 100 ? `${100.5 - percent}%` : 0);
  for (const label of chart.querySelectorAll("[data-x]")) label.classList.toggle("to-come", label.dataset.x > percent + 0.01);
}

function stop(state) {
  clearInterval(state.timer);
  state.timer = null;
}

function goTo(player, period) {
  const [state, last] = [stateOf(player), Number(slider(player).max)];
  state.period = Math.max(1, Math.min(period, last));
  if (state.period === last) stop(state);
  draw(player);
}

function play(player) {
  const [state, last] = [stateOf(player), Number(slider(player).max)];
  const step = () => {
    const shown = document.getElementById(player.id);
    shown ? goTo(shown, state.period + 1) : stop(state);
  };
  state.timer = setInterval(step, Math.min(SLOWEST_STEP_MS, WHOLE_RUN_MS / last));
  goTo(player, state.period < last ? state.period + 1 : 1);
}

document.addEventListener("click", ({ target }) => {
  const button = target.closest(".player button");
  if (!button) return;
  const player = button.closest(".player");
  const state = stateOf(player);
  if ("play" in button.dataset && !state.timer) return play(player);
  stop(state);
  goTo(player, state.period + Number(button.dataset.step ?? 0));
});

document.addEventListener("input", ({ target }) => {
  const player = target.closest(".player");
  if (!player) return;
  stop(stateOf(player));
  goTo(player, Number(target.value));
});

const drawAll = () => document.querySelectorAll(".player").forEach(draw);
document.addEventListener("page:updated", drawAll);
drawAll();
