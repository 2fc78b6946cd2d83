// The kit in the 3D view. NiceGUI's own STL object never frees its geometry, and its light is flat.
import { THREE, STLLoader } from "nicegui-scene";

export default class Model {
  group = new THREE.Group();
  meshes = new THREE.Group();
  geometries = new Map();
  materials = new Map();
  newest = 0;
  drawn = null;

  create_mesh() {
    const sky = new THREE.HemisphereLight(0xffffff, 0x9a8f7d, 1.5);
    sky.position.set(0, 0, 1);
    this.group.add(sky, this.meshes);
    for (const [intensity, ...position] of [[1.7, -2, -3, 4], [0.8, 4, -1, 1], [0.6, 0, 4, 2]]) {
      const lamp = new THREE.DirectionalLight(0xffffff, intensity);
      lamp.position.set(...position);
      this.group.add(lamp);
    }
    this.group.addEventListener("added", () => {
      const scene = this.group.parent;
      for (const child of scene.children) if (child.isLight) child.visible = false;
      scene.onAfterRender = (renderer) => {
        scene.onAfterRender = () => {};
        this.drawOnlyChanges(renderer);
      };
    });
    return this.group;
  }

  apply_material() {}

  // NiceGUI draws every frame. Without a graphics card, that takes the processor from the build.
  drawOnlyChanges(renderer) {
    const { render, setSize } = renderer;
    renderer.setSize = (...size) => {
      this.drawn = null;
      setSize.apply(renderer, size);
    };
    renderer.render = (scene, camera) => {
      const view = [...camera.position, ...camera.quaternion].map((each) => each.toFixed(5)).join();
      if (view !== this.drawn) render.call(renderer, scene, camera);
      this.drawn = view;
    };
  }

  // Each piece is [url, colour, its matrix by rows].
  async show(pieces) {
    const turn = ++this.newest;
    for (const [url] of pieces) {
      if (!this.geometries.has(url)) this.geometries.set(url, new STLLoader().loadAsync(url).catch(() => null));
    }
    const loaded = await Promise.all(pieces.map(([url]) => this.geometries.get(url)));
    if (turn !== this.newest) return;

    this.drawn = null;
    this.meshes.clear();
    pieces.forEach(([, colour, matrix], index) => {
      if (!loaded[index]) return;
      if (!this.materials.has(colour)) {
        this.materials.set(colour, new THREE.MeshPhongMaterial({ color: colour, shininess: 20 }));
      }
      const mesh = new THREE.Mesh(loaded[index], this.materials.get(colour));
      mesh.matrixAutoUpdate = false;
      mesh.matrix.set(...matrix);
      this.meshes.add(mesh);
    });
    const wanted = new Set(pieces.filter((_, index) => loaded[index]).map(([url]) => url));
    for (const [url, geometry] of this.geometries) {
      if (!wanted.has(url)) {
        geometry.then((unused) => unused?.dispose());
        this.geometries.delete(url);
      }
    }
  }
}
