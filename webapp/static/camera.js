// input[data-photo]: shrinks the chosen photos on the phone and sends their form at once.
"use strict";
(() => {
  // Drawing an <img> applies its EXIF rotation, and a small canvas stays inside what iOS allows.
  async function shrunk(file, longSide) {
    const image = new Image();
    image.src = URL.createObjectURL(file);
    try {
      await image.decode();
      const ratio = Math.min(1, longSide / Math.max(image.naturalWidth, image.naturalHeight));
      const canvas = document.createElement("canvas");
      canvas.width = Math.round(image.naturalWidth * ratio);
      canvas.height = Math.round(image.naturalHeight * ratio);
      const context = canvas.getContext("2d");
      context.fillStyle = "#fff";
      context.fillRect(0, 0, canvas.width, canvas.height);
      context.imageSmoothingQuality = "high";
      context.drawImage(image, 0, 0, canvas.width, canvas.height);
      if (isBlank(context)) return file;
      const blob = await new Promise((resolve) => canvas.toBlob(resolve, "image/jpeg", 0.88));
      return blob && (ratio < 1 || blob.size < file.size) ? new File([blob], "photo.jpg", { type: blob.type }) : file;
    } catch {
      return file; // The server opens more than the browser does, and says what is wrong with the rest.
    } finally {
      URL.revokeObjectURL(image.src);
    }
  }

  // A phone that is short of memory draws nothing and reports no error.
  function isBlank(context) {
    const { data } = context.getImageData(0, context.canvas.height >> 1, context.canvas.width, 1);
    return data.every((value) => value === data[0]);
  }

  document.addEventListener("change", async ({ target: input }) => {
    if (!input.matches("input[data-photo]") || !input.files.length) return;
    document.dispatchEvent(new Event("photo:preparing"));
    try {
      const ready = new DataTransfer();
      for (const file of input.files) ready.items.add(await shrunk(file, Number(input.dataset.photo)));
      input.files = ready.files;
    } catch {
      // An old browser cannot replace the files, so the originals go.
    }
    for (const other of input.form.querySelectorAll("input[data-photo]")) if (other !== input) other.value = "";
    input.closest("label").nextElementSibling.click();
  });

  // Otherwise choosing the same file again would not count as a change.
  document.addEventListener("click", ({ target }) => {
    if (target.matches("input[data-photo]")) target.value = "";
  });
})();
