// The controls round the 3D view.
import { Showcase } from "showcase";

const KEY_STEPS = { ArrowRight: 0.05, ArrowUp: 0.05, ArrowLeft: -0.05, ArrowDown: -0.05 };
const TURNS = { ArrowRight: [-0.26, 0], ArrowLeft: [0.26, 0], ArrowUp: [0, -0.17], ArrowDown: [0, 0.17] };
const ZOOM_STEP = 1.35;
const HINT_MS = 1500;

export default {
  template: `
    <div class="viewer" :class="{ incomplete: isIncomplete }">
      <slot></slot>
      <div v-if="isIncomplete" class="badges trouble" role="alert">
        <span class="badge outdated">{{ words.incomplete }}</span>
        <button class="badge" type="button" @click="draw(false)">{{ words.retry }}</button>
      </div>
      <div class="picture" @wheel.capture.passive="onWheel">
        <canvas ref="canvas" role="img" tabindex="0" :aria-label="words.picture" @keydown="onTurnKey"></canvas>
        <div v-if="isBlind" class="hint">{{ words.no_webgl }}</div>
        <div v-else-if="showsHint" class="hint">{{ words.how_to_zoom }}</div>
        <div class="tools">
          <button v-for="[key, icon, act] in tools" type="button" :title="words[key]" :aria-label="words[key]" @click="act">
            <q-icon :name="icon" />
          </button>
        </div>
      </div>
      <div class="controls">
        <div class="tabs" role="group">
          <button v-for="view in titles" type="button" :aria-pressed="view.id === chosen" @click="choose(view.id)">
            {{ view.title }}
          </button>
        </div>
        <label :class="{ idle: !moves }">
          <span>{{ words.work }}</span>
          <input type="range" min="0" max="1" step="any" :aria-label="words.work" :disabled="!moves"
            :aria-valuetext="Math.round(100 * fraction) + ' %'" v-model.number="fraction" @keydown="onKey" />
        </label>
      </div>
    </div>`,
  props: { kit: String, shapes: String, words: Object },
  data: () => ({
    titles: [], chosen: null, moves: false, fraction: 0, showsHint: false, isBlind: false, isIncomplete: false,
  }),
  computed: {
    tools() {
      return [
        ["closer", "add", () => this.showcase?.zoom(1 / ZOOM_STEP)],
        ["further", "remove", () => this.showcase?.zoom(ZOOM_STEP)],
        ["reset", "center_focus_strong", () => this.showcase?.reset()],
      ];
    },
  },
  watch: {
    kit: "load",
    fraction(fraction) {
      this.showcase?.work(fraction);
    },
  },
  mounted() {
    try {
      this.showcase = new Showcase(this.$refs.canvas, this.shapes, (lacks) => (this.isIncomplete = lacks));
    } catch {
      this.isBlind = true;
    }
    this.load();
  },
  beforeUnmount() {
    this.showcase?.dispose();
  },
  methods: {
    load() {
      if (!this.kit) return;
      const { game, views } = JSON.parse(this.kit);
      const stays = game === this.game && views.some((view) => view.id === this.chosen);
      Object.assign(this, { game, views, titles: views.map(({ id, title }) => ({ id, title })) });
      stays ? this.draw(false) : this.choose(views[0].id);
    },
    choose(id) {
      this.chosen = id;
      this.fraction = 0;
      this.draw(true);
    },
    draw(isNew) {
      const view = this.views.find((each) => each.id === this.chosen);
      this.moves = view.moves;
      this.showcase?.show(view, isNew);
    },
    onKey(event) {
      if (!(event.key in KEY_STEPS)) return;
      event.preventDefault();
      this.fraction = Math.min(1, Math.max(0, this.fraction + KEY_STEPS[event.key]));
    },
    onTurnKey(event) {
      if (!(event.key in TURNS)) return;
      event.preventDefault();
      this.showcase?.turn(...TURNS[event.key]);
    },
    // The wheel belongs to the page. A pinch on a touchpad arrives as the wheel with Ctrl.
    onWheel(event) {
      if (event.ctrlKey || event.metaKey) return;
      event.stopPropagation();
      this.showsHint = true;
      clearTimeout(this.hintTimer);
      this.hintTimer = setTimeout(() => (this.showsHint = false), HINT_MS);
    },
  },
};
