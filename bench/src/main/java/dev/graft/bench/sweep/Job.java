package dev.graft.bench.sweep;

/** A feature through one interface on one input. */
record Job(Feature feature, Route route, Shape shape) {
  Job on(Shape other) {
    return new Job(feature, route, other);
  }

  Job through(Route other) {
    return new Job(feature, other, shape);
  }

  int words() {
    return shape.words(feature.usual());
  }

  /** The name that filters are matched against. */
  @Override
  public String toString() {
    return feature.name() + " " + route + " " + shape;
  }
}
