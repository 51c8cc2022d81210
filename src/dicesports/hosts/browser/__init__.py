"""The web app inside a browser, with no server: Pyodide runs it in a service worker."""
