package dev.graft.spark;

import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** Spark's partitions are iterators, and must stay as lazy as they come. */
final class Iterators {
  private Iterators() {}

  static <A, B> Iterator<B> flatMap(Iterator<A> items, Function<A, Iterable<B>> expand) {
    return new Iterator<>() {
      private Iterator<B> part = Collections.emptyIterator();

      @Override
      public boolean hasNext() {
        while (!part.hasNext() && items.hasNext()) {
          part = expand.apply(items.next()).iterator();
        }
        return part.hasNext();
      }

      @Override
      public B next() {
        if (!hasNext()) {
          throw new NoSuchElementException();
        }
        return part.next();
      }
    };
  }
}
