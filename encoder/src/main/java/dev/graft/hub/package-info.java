/** Internal, and free to change in any release: models from Hugging Face, in its standard cache. */
@NullMarked
package dev.graft.hub;

import org.jspecify.annotations.NullMarked;
