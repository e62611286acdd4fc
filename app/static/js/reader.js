// On a shared computer, a tab left open must not go on showing the work of someone who has left.

const { reader } = document.body.dataset;
const tabs = new BroadcastChannel("reader");
tabs.postMessage(reader);
tabs.onmessage = ({ data }) => reader.startsWith("learner") && data !== reader && location.reload();
addEventListener("pageshow", ({ persisted }) => persisted && location.reload());
