/** Internal, and free to change in any release: sentences, trees and propositions. */
@NullMarked
package dev.graft.text;

import org.jspecify.annotations.NullMarked;
