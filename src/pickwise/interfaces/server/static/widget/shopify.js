// Shopify's CSV export lacks the ids by which a link reaches a variant. On the shop's own pages, its storefront has them.

const products = new Map(); // promises, by the address of a product's page

// Returns the link at once, and adds the variant to it when that is known.
export function toVariant(link, { id, variant }) {
  const isOwnPage = link?.origin === location.origin && /\/products\/[^/]+$/.test(link.pathname) && !link.search;
  if (window.Shopify && variant && isOwnPage) {
    if (!products.has(link.href)) products.set(link.href, fetch(`${link.pathname}.js`).then((response) => response.json()));
    const point = ({ handle, variants }) => {
      const found = variants.find((each) => [handle, ...each.options].join("/") === id);
      if (found) link.search = `variant=${found.id}`;
    };
    products.get(link.href).then(point).catch(() => {}); // the product's page will do
  }
  return link;
}
