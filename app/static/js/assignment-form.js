// Offers this device's time zone to a class that has none, and ticks whole lessons.

const zone = document.querySelector("[name=zone]");
if (!zone.value) zone.value = Intl.DateTimeFormat().resolvedOptions().timeZone;

for (const lesson of document.querySelectorAll(".choose")) {
  const all = lesson.querySelector(".all");
  const tasks = [...lesson.querySelectorAll("[name=task]:enabled")];
  const reflect = () => {
    const ticked = tasks.filter((task) => task.checked).length;
    all.checked = ticked > 0 && ticked === tasks.length;
    all.indeterminate = ticked > 0 && !all.checked;
  };
  lesson.addEventListener("change", ({ target }) => {
    if (target === all) for (const task of tasks) task.checked = all.checked;
    reflect();
  });
  reflect();
}
