"""The host's desk: a static page that runs the referee in the browser, under Pyodide."""
