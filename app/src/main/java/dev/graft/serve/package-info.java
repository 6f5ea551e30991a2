/** {@code graft serve}: a model behind HTTP. */
@NullMarked
package dev.graft.serve;

import org.jspecify.annotations.NullMarked;
