// A list with a search field. The server searches, so that it finds what the command line finds.
export default {
  template: `
    <q-select ref="select" :model-value="title" :options="options" :aria-label="name"
      use-input fill-input hide-selected :input-debounce="0" outlined dense hide-bottom-space options-dense behavior="menu"
      @filter="search" @update:model-value="choose" @new-value="commit" @input-value="typed = $event" @focus="selectAll">
      <template #no-option><q-item dense class="quiet">{{ nothing }}</q-item></template>
    </q-select>`,
  props: { title: String, options: Array, name: String, nothing: String },
  emits: ["search", "choose", "commit"],
  data: () => ({ typed: "" }),
  mounted() {
    // Quasar reports a blur only after the click that caused it, and that may be one on Download.
    this.$refs.select.$el.addEventListener("focusout", (event) => {
      if (!event.relatedTarget?.closest(".q-menu")) this.send(this.typed);
    });
  },
  methods: {
    search(text, show) {
      show(() => this.$emit("search", text === this.title ? "" : text));
    },
    selectAll() {
      this.$refs.select.$el.querySelector("input").select();
    },
    choose(option) {
      this.$emit("choose", option.value);
      this.showTitle();
    },
    commit(text) {
      this.send(text);
      this.$refs.select.hidePopup();
    },
    send(text) {
      if (!text.trim() || text === this.title) return;
      this.$emit("commit", text);
      this.showTitle();
    },
    // The field never shows a printer that the server has not taken.
    showTitle() {
      this.typed = "";
      this.$nextTick(() => this.$refs.select.updateInputValue(this.title, true));
    },
  },
  watch: { title: "showTitle" },
};
