/** The switch of language leads back to the same address. Only the browser knows the part after its `#`. */

document.addEventListener(
  "click",
  ({ target }) => {
    const link = target instanceof Element && target.closest('a[href*="/ui/language/"]');
    if (!(link instanceof HTMLAnchorElement)) return;
    const address = new URL(link.href);
    address.hash = location.hash;
    link.href = address.href;
  },
  true,
);

export {};
