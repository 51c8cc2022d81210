// Lays out files in IndexedDB as version 1 of the phone app's storage has them.
async ({ scope, files }) => {
  const opening = indexedDB.open(`dicesports ${scope}`, 1);
  opening.onupgradeneeded = () => {
    const rows = opening.result.createObjectStore("blocks", { keyPath: ["path", "block"] });
    for (const [name, base64] of Object.entries(files)) {
      const path = `/data/${name}`;
      const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
      rows.put({ path, block: -1, size: bytes.length });
      for (let block = 0; block * 16384 < bytes.length; block += 1) {
        rows.put({ path, block, bytes: bytes.slice(block * 16384, (block + 1) * 16384) });
      }
    }
  };
  await new Promise((resolve) => (opening.onsuccess = resolve));
  opening.result.close();
}
