// Refuses a file that is too large before it is sent, so that the page and its text stay.

const file = document.getElementById("file");

file.addEventListener("change", () => {
  const tooLarge = file.files[0]?.size > Number(file.dataset.limit);
  file.setCustomValidity(tooLarge ? file.dataset.tooLarge : "");
  file.reportValidity();
});
