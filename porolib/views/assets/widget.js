// The browser's half of live.Plot. Follows plots.js.

async function loadPlotly(model) {
  const library = await model.widget_manager.get_model(model.get("library").replace("IPY_MODEL_", ""));
  const url = URL.createObjectURL(new Blob([library.get("value")], { type: "text/javascript" }));
  await import(url);
  URL.revokeObjectURL(url);
}

async function render({ model, el }) {
  await (window.porolibPlotly ??= loadPlotly(model));
  const element = el.appendChild(document.createElement("div"));
  element.className = "pl-plot";
  const plot = plotter(element);

  function lookUp(name) {
    const { buffer, byteOffset, byteLength } = model.get("fresh")[name] ?? model.get("stock")[name];
    return new Float64Array(buffer.slice(byteOffset, byteOffset + byteLength));
  }

  function update() {
    const spec = model.get("spec");
    if (!spec.layout) return;
    element.style.minHeight = `${spec.layout.height}px`;
    plot.draw(resolve(spec, lookUp));
  }

  model.on("change:spec", update);
  update();
  return () => {
    plot.stop();
    Plotly.purge(element);
  };
}

export default { render };
