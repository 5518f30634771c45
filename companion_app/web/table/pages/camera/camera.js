// Sends the rear camera's frames. One is in flight at a time, so a slow network drops frames and queues none.

import { button, byId, fill, icon, make, notify, say } from "../../../online/pages/common/dom.js";
import { keepAwake } from "../board/awake.js";
import { runBoard, showAnswers, showRecentMoves } from "../board/board.js";
import { game, pause, post, send } from "../board/link.js";
import { phrases } from "../board/text.js";

const FRAME_MS = 100;
const FRAME_SIDE = 1280;
const PHOTO_SIDE = 2400;

const video = make("video", { muted: true, playsInline: true });
const view = make("canvas", { hidden: true });
const chooser = make("input", { type: "file", accept: "image/*", hidden: true, onchange: sendPhoto });
chooser.setAttribute("capture", "environment");
let quarterTurns = Number(sessionStorage.quarterTurns ?? 0);
let isOpening = false;
let photoStamp = null; // the game as it was when the photo was begun

const refusal = make("p.warning", { id: "refusal" });
const lockWarning = make("p.warning", { id: "lock-warning", hidden: true }, phrases(say("Keep this screen from locking: this browser cannot.")));
const turnKey = make("button", { onclick: turnPicture, hidden: true }, icon("turn"), say("Turn"));
const retryKey = button(say("Try live video"), openCamera);
const photoKey = make("button.gold", { onclick: choosePhoto }, icon("photo"), say("Take a photo"));
byId("side").prepend(make("div", { id: "viewfinder" }, video, view, byId("health")), refusal, lockWarning);
byId("actions").append(retryKey, photoKey, turnKey, chooser);

function turnPicture() {
  sessionStorage.quarterTurns = quarterTurns = (quarterTurns + 1) % 4;
}

function choosePhoto() {
  photoStamp = game?.stamp;
  chooser.click();
}

const isLive = () => video.srcObject?.getVideoTracks()[0].readyState === "live";

async function openCamera() {
  if (isOpening || document.hidden) return;
  isOpening = true;
  try {
    if (!isLive()) {
      const wanted = { facingMode: { ideal: "environment" }, width: { ideal: 1280 }, height: { ideal: 720 } };
      video.srcObject = await navigator.mediaDevices.getUserMedia({ video: wanted });
      video.srcObject.getVideoTracks()[0].onended = openCamera;
    }
    await video.play();
    showControls(true);
  } catch {
    showControls(false);
  }
  isOpening = false;
}

function showControls(live) {
  view.hidden = turnKey.hidden = !live;
  photoKey.hidden = retryKey.hidden = live;
  document.body.classList.toggle("photos", !live);
  fill(refusal, live ? [] : [say("Live video is not allowed here. Allow the camera, or take a photo of each play.")], phrases);
}

function jpegOf(picture, width, height, canvas, longestSide, turns) {
  const scale = Math.min(1, longestSide / Math.max(width, height));
  const [wide, high] = [Math.round(width * scale), Math.round(height * scale)];
  [canvas.width, canvas.height] = turns % 2 ? [high, wide] : [wide, high];
  const context = canvas.getContext("2d");
  context.translate(canvas.width / 2, canvas.height / 2);
  context.rotate((turns * Math.PI) / 2);
  context.drawImage(picture, -wide / 2, -high / 2, wide, high);
  // Not toBlob, which on Android waits up to 4 s for an idle moment: the referee would take the camera for lost.
  const text = atob(canvas.toDataURL("image/jpeg", 0.85).split(",")[1]);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return new Blob([bytes], { type: "image/jpeg" });
}

async function sendFrames() {
  for (;;) {
    const due = pause(FRAME_MS);
    if (isLive() && video.videoWidth && !video.paused && !document.hidden) {
      const jpeg = jpegOf(video, video.videoWidth, video.videoHeight, view, FRAME_SIDE, quarterTurns);
      const answer = await post("frame", jpeg, 3000).catch(() => null);
      if (answer?.status === 409) notify(await answer.text());
      if (!answer?.ok && answer?.status !== 429) await pause(1000);
    }
    await due;
  }
}

async function sendPhoto() {
  const [file] = chooser.files;
  if (!file) return;
  notify(say("Reading…"));
  const picture = make("img", { src: URL.createObjectURL(file) });
  try {
    // A photo that the browser cannot open goes as it is, and the referee reads it or says why not.
    const shrink = () => jpegOf(picture, picture.naturalWidth, picture.naturalHeight, make("canvas"), PHOTO_SIDE, 0);
    const seen = photoStamp ? { stamp: JSON.stringify(photoStamp) } : {};
    const answer = await post("photo", await picture.decode().then(shrink, () => file), 30000, seen);
    notify(await answer.text());
  } catch {
    notify(say("Not sent. Try again."));
  }
  URL.revokeObjectURL(picture.src);
  chooser.value = "";
  photoStamp = null;
}

document.addEventListener("visibilitychange", () => video.srcObject && openCamera());
keepAwake((isAwake) => (lockWarning.hidden = isAwake));
byId("clock").disabled = true;
runBoard({
  show() {
    showAnswers(async (command) => notify((await send("answer", command, game.stamp)).trouble));
    showRecentMoves();
  },
});
openCamera();
sendFrames();
