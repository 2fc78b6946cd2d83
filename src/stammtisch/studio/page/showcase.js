// Draws a view of the kit, and only when something has changed: without a graphics card, each frame takes the
// processor from the build.
import { OrbitControls, STLLoader, THREE } from "nicegui-scene";

const FIELD_OF_VIEW = 26;
const MARGIN = 1.18;
const FRAMED_STRETCH = 0.2;
const FRAMING_STEP = 0.02;
// Even black filament gives back some light, or it would show no shape.
const SHEEN = 0.025;
const LAMPS = [[1.7, -2, -3, 4], [0.8, 4, -1, 1], [0.6, 0, 4, 2]];

export class Showcase {
  scene = new THREE.Scene();
  camera = new THREE.PerspectiveCamera(FIELD_OF_VIEW, 1, 5, 20000);
  cast = new THREE.Group();
  geometries = new Map();
  materials = new Map();
  fraction = 0;
  newest = 0;
  // Until the user zooms or pans, the camera keeps the whole kit in the frame.
  framesItself = true;

  // `onShown` is told whether the view lacks a shape.
  constructor(canvas, shapesUrl, onShown) {
    Object.assign(this, { shapesUrl, onShown });
    this.renderer = new THREE.WebGLRenderer({ canvas, antialias: true, alpha: true });
    this.light();
    this.camera.up.set(0, 0, 1);
    this.controls = new OrbitControls(this.camera, canvas);
    canvas.style.touchAction = "pan-y"; // A finger that moves up or down scrolls the page.
    this.controls.addEventListener("change", () => this.moved());
    // The browser takes a swipe for scrolling only after its first pixels have turned the kit.
    canvas.addEventListener("pointerdown", () => this.controls.saveState());
    canvas.addEventListener("pointercancel", () => this.controls.reset());
    canvas.addEventListener("webglcontextrestored", () => this.redraw());
    this.observer = new ResizeObserver(() => this.resize());
    this.observer.observe(canvas);
  }

  light() {
    const sky = new THREE.HemisphereLight(0xffffff, 0x9a8f7d, 1.5);
    sky.position.set(0, 0, 1);
    this.scene.add(sky, this.cast);
    for (const [intensity, ...position] of LAMPS) {
      const lamp = new THREE.DirectionalLight(0xffffff, intensity);
      lamp.position.set(...position);
      this.scene.add(lamp);
    }
  }

  // Each actor has pieces of [shape, colour, matrix], and stops of [fraction, matrix].
  async show(view, isNew) {
    const turn = ++this.newest;
    this.needsReset ||= isNew;
    const shapes = new Set(view.actors.flatMap((actor) => actor.pieces.map(([shape]) => shape)));
    const loaded = new Map(await Promise.all([...shapes].map(async (each) => [each, await this.load(each)])));
    if (turn !== this.newest) return;
    this.onShown([...loaded.values()].includes(null));

    this.cast.clear();
    for (const actor of view.actors) this.cast.add(this.actor(actor, loaded));
    for (const [shape, geometry] of this.geometries) {
      if (loaded.get(shape)) continue;
      geometry.then((unused) => unused?.dispose());
      this.geometries.delete(shape);
    }
    this.eye = new THREE.Vector3(...view.eye);
    if (this.needsReset) this.reset();
    this.needsReset = false;
    this.work(this.fraction);
  }

  // A shape that fails is asked for once more, and is then null.
  load(shape) {
    if (!this.geometries.has(shape)) {
      const fetched = () => new STLLoader().loadAsync(`${this.shapesUrl}/${shape}`);
      this.geometries.set(shape, fetched().catch(fetched).catch(() => null));
    }
    return this.geometries.get(shape);
  }

  material(code) {
    if (!this.materials.has(code)) {
      const color = new THREE.Color(code).lerp(new THREE.Color("white"), SHEEN);
      this.materials.set(code, new THREE.MeshPhongMaterial({ color, shininess: 20 }));
    }
    return this.materials.get(code);
  }

  actor({ pieces, stops }, loaded) {
    const actor = new THREE.Group();
    for (const [shape, color, matrix] of pieces.filter(([shape]) => loaded.get(shape))) {
      const mesh = new THREE.Mesh(loaded.get(shape), this.material(color));
      mesh.applyMatrix4(new THREE.Matrix4().set(...matrix));
      actor.add(mesh);
    }
    actor.userData.stops = stops.map(([at, matrix]) => {
      const stop = { at, position: new THREE.Vector3(), turn: new THREE.Quaternion() };
      new THREE.Matrix4().set(...matrix).decompose(stop.position, stop.turn, new THREE.Vector3());
      return stop;
    });
    return actor;
  }

  work(fraction) {
    this.fraction = fraction;
    if (this.framesItself) this.frame();
    this.pose(fraction);
    this.redraw();
  }

  pose(fraction) {
    for (const actor of this.cast.children) {
      const { stops } = actor.userData;
      const before = stops.findLast((stop) => stop.at <= fraction) ?? stops[0];
      const after = stops.find((stop) => stop.at > fraction) ?? before;
      const share = after === before ? 0 : (fraction - before.at) / (after.at - before.at);
      actor.position.lerpVectors(before.position, after.position, share);
      actor.quaternion.slerpQuaternions(before.turn, after.turn, share);
    }
  }

  // With those of the slider's last stretch, so that the camera does not shake as a lid turns.
  corners() {
    const corners = [];
    const start = Math.max(0, this.fraction - FRAMED_STRETCH);
    const steps = [];
    for (let at = Math.ceil(start / FRAMING_STEP) * FRAMING_STEP; at < this.fraction; at += FRAMING_STEP) steps.push(at);
    for (const at of [start, ...steps, this.fraction]) {
      this.pose(at);
      this.cast.updateMatrixWorld();
      for (const actor of this.cast.children.filter((each) => at === start || each.userData.stops.length > 1)) {
        corners.push(...actor.children.flatMap(cornersOf));
      }
    }
    return corners;
  }

  frame() {
    const toCamera = this.camera.quaternion.clone().invert();
    const points = this.corners().map((corner) => corner.applyQuaternion(toCamera));
    if (!points.length) return;
    const middle = new THREE.Box3().setFromPoints(points).getCenter(new THREE.Vector3());
    const slope = Math.tan(THREE.MathUtils.degToRad(FIELD_OF_VIEW / 2)) / MARGIN;
    const distance = points.reduce((most, point) => {
      const { x, y, z } = point.sub(middle);
      return Math.max(most, z + Math.abs(x) / (slope * this.camera.aspect), z + Math.abs(y) / slope);
    }, 0);
    const target = middle.applyQuaternion(this.camera.quaternion);
    this.framed = { target, distance };
    this.controls.target.copy(target);
    this.camera.position.set(0, 0, distance).applyQuaternion(this.camera.quaternion).add(target);
    Object.assign(this.controls, { minDistance: distance / 12, maxDistance: distance * 3 });
  }

  reset() {
    if (!this.eye) return;
    this.camera.position.copy(this.eye);
    this.camera.lookAt(0, 0, 0);
    this.framesItself = true;
    this.work(this.fraction);
  }

  turn(round, up) {
    const offset = this.camera.position.clone().sub(this.controls.target);
    const right = new THREE.Vector3(1, 0, 0).applyQuaternion(this.camera.quaternion);
    const fromAbove = offset.angleTo(this.camera.up) - up;
    if (0 < fromAbove && fromAbove < Math.PI) offset.applyAxisAngle(right, -up);
    this.camera.position.copy(offset.applyAxisAngle(this.camera.up, round).add(this.controls.target));
    this.controls.update();
  }

  zoom(factor) {
    this.camera.position.lerp(this.controls.target, 1 - factor);
    this.controls.update();
  }

  moved() {
    if (!this.framed) return;
    const { target, distance } = this.framed;
    const drift = this.controls.target.distanceTo(target) + Math.abs(this.controls.getDistance() - distance);
    this.framesItself = drift < distance / 1000;
    this.redraw();
  }

  resize() {
    const { clientWidth: width, clientHeight: height } = this.renderer.domElement;
    if (!width || !height) return;
    this.renderer.setPixelRatio(window.devicePixelRatio);
    this.renderer.setSize(width, height, false);
    this.camera.aspect = width / height;
    this.camera.updateProjectionMatrix();
    this.work(this.fraction);
  }

  redraw() {
    this.frameRequest ??= requestAnimationFrame(() => {
      this.frameRequest = null;
      this.renderer.render(this.scene, this.camera);
    });
  }

  dispose() {
    this.newest++;
    cancelAnimationFrame(this.frameRequest);
    this.observer.disconnect();
    this.controls.dispose();
    this.renderer.dispose();
    this.renderer.forceContextLoss();
  }
}

function cornersOf({ geometry, matrixWorld }) {
  if (!geometry.boundingBox) geometry.computeBoundingBox();
  const ends = [geometry.boundingBox.min, geometry.boundingBox.max];
  const corners = ends.flatMap(({ x }) => ends.flatMap(({ y }) => ends.map(({ z }) => new THREE.Vector3(x, y, z))));
  return corners.map((corner) => corner.applyMatrix4(matrixWorld));
}
