package dev.graft.extract;

/** What a word such as "obliged", "agrees" or "fails" says of the action in its complement. */
enum Control {
  DUTY,
  PERMISSION,
  PROHIBITION,
  PROMISE,
  ABILITY,
  INABILITY,
  OMISSION,
  /** The complement has the governor's modal and polarity, as after "cause" or "attempt". */
  CAUSATION;

  /** Whether the complement is denied, given whether the governor is. */
  boolean negated(boolean governor) {
    return governor != (this == PROHIBITION || this == INABILITY || this == OMISSION);
  }

  /** The modal that says the same. "Not obliged to" is "need not", which "must not" is not. */
  String modal(String governor, boolean negated) {
    return switch (this) {
      case DUTY -> negated ? "need" : English.POSSIBLE.contains(governor) ? "may have to" : "must";
      case PERMISSION, PROHIBITION -> "may";
      case PROMISE -> governor.isEmpty() ? "will" : governor;
      case ABILITY, INABILITY -> "can";
      case OMISSION, CAUSATION -> governor;
    };
  }
}
