package dev.graft.bridge;

import dev.graft.AnnotateOptions;
import dev.graft.ExtractOptions;
import dev.graft.LearnOptions;
import dev.graft.Options;
import dev.graft.SearchPattern;
import dev.graft.SelectOptions;
import dev.graft.active.Budget;
import dev.graft.job.Criteria;
import java.util.List;

/** Python's keyword arguments as the library's options. */
final class Arguments {
  private Arguments() {}

  /** Sets what every job takes. The threads default to one a core, as on the command line. */
  static <T extends Options<T>> T shared(Call call, T options) {
    return options
        .stages(call.array("stages"))
        .threads(call.count("threads").orElseGet(Runtime.getRuntime()::availableProcessors))
        .listener(call);
  }

  static AnnotateOptions annotate(Call call) {
    return shared(call, new AnnotateOptions())
        .keep(call.isOn("keep"))
        .givenPredicates(call.isOn("given_predicates"))
        .confidence(call.isOn("confidence"));
  }

  static ExtractOptions extract(Call call) {
    ExtractOptions options = shared(call, new ExtractOptions());
    call.flag("negated").ifPresent(options::negated);
    call.string("min_confidence").map(Double::valueOf).ifPresent(options::minConfidence);
    return options
        .predicates(call.array("predicate"))
        .modals(call.array("modal"))
        .split(call.isOn("split"))
        .all(call.isOn("all"));
  }

  static SelectOptions select(Call call) {
    Budget budget =
        Criteria.oneBudget(
            call.count("sentences").orElse(null),
            call.count("words").orElse(null),
            call.count("arcs").orElse(null));
    SelectOptions options =
        switch (budget.unit()) {
          case SENTENCES -> SelectOptions.sentences(budget.amount());
          case WORDS -> SelectOptions.words(budget.amount());
          case ARCS -> SelectOptions.arcs(budget.amount());
        };
    call.string("strategy").ifPresent(options::strategy);
    call.string("task").ifPresent(options::task);
    call.flag("partial").ifPresent(options::partial);
    call.flag("filter").ifPresent(options::filter);
    call.count("min_length").ifPresent(options::minLength);
    call.count("max_length").ifPresent(options::maxLength);
    call.number("seed").ifPresent(options::seed);
    call.string("where").map(SearchPattern::of).ifPresent(options::where);
    call.data("exclude").ifPresent(options::exclude);
    return shared(call, options);
  }

  static LearnOptions learn(Call call) {
    LearnOptions options = shared(call, new LearnOptions()).checked(call.isOn("checked"));
    List<String> names = call.all("setting");
    for (int i = 0; i < names.size(); i++) {
      options.set(names.get(i), Double.parseDouble(call.all("value").get(i)));
    }
    call.number("seed").ifPresent(options::seed);
    call.string("licence").ifPresent(options::licence);
    call.string("profile").ifPresent(options::profile);
    call.string("method").ifPresent(options::method);
    call.path("frames").ifPresent(options::frames);
    call.path("rules").ifPresent(options::rules);
    call.path("terms").ifPresent(options::terms);
    call.path("encoder").ifPresent(options::encoder);
    call.data("dev").ifPresent(options::dev);
    call.data("source").ifPresent(options::source);
    call.data("raw").ifPresent(options::raw);
    call.data("gold").ifPresent(options::gold);
    call.number("words").ifPresent(options::words);
    call.count("variants").ifPresent(options::variants);
    call.flag("fresh").ifPresent(options::fresh);
    call.flag("score").ifPresent(options::score);
    return options;
  }
}
