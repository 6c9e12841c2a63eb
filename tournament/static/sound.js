// The gong, the chime and the desk's buzz, made on the spot.

let audio;

// A browser lets a page sound only after a click or a key.
export async function allowSound() {
  audio ??= new AudioContext();
  await audio.resume();
}

function ring(frequencies, seconds, volume) {
  if (audio?.state !== "running") return;
  frequencies.forEach((frequency, overtone) => {
    const tone = new OscillatorNode(audio, { frequency });
    const fading = new GainNode(audio);
    fading.gain.setValueAtTime(volume / (overtone + 1), audio.currentTime);
    fading.gain.exponentialRampToValueAtTime(0.0001, audio.currentTime + seconds);
    tone.connect(fading).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + seconds);
  });
}

export const gong = () => ring([196, 293, 395, 528, 742, 1047], 7, 0.4);
export const chime = () => ring([784, 1175], 2, 0.25);
export const buzz = () => ring([220, 233], 0.4, 0.2);
