// In a frame made with srcdoc, a link such as "#genes" would load the page that holds the frame.
document.addEventListener("click", (event) => {
  const link = event.target instanceof Element && event.target.closest('a[href^="#"]');
  if (link && location.protocol === "about:") {
    event.preventDefault();
    location.hash = link.getAttribute("href") ?? "";
  }
});
