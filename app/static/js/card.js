// A card's QR code brings the personal code along. It must not stay in the address bar.

function takeCode() {
  document.querySelector("[name=code]").value = location.hash.slice(1);
  history.replaceState(null, "", location.pathname);
}

takeCode();
addEventListener("hashchange", takeCode);
