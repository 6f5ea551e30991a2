package dev.graft.cli.options;

import dev.graft.format.Annotation;
import dev.graft.format.Input;
import dev.graft.format.Output;
import dev.graft.job.Learning;
import dev.graft.pipeline.Model;
import dev.graft.pipeline.Provenance;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The files of a command that turns annotation into a model. */
public final class LearningOptions {
  @Parameters(paramLabel = "FILE", description = "What to learn from. Default: standard input.")
  private List<Path> files = new ArrayList<>();

  @Option(
      names = {"-o", "--output"},
      paramLabel = "MODEL",
      required = true,
      description = "The model file to write.")
  private @Nullable Path output;

  @Option(
      names = "--dev",
      paramLabel = "FILE",
      description = "Held-out annotation, for early stopping and for scores.")
  private @Nullable Path dev;

  @Option(
      names = "--licence",
      paramLabel = "TEXT",
      description = "A note on credit and licence to keep in the model.")
  private @Nullable String licence;

  @Option(
      names = "--language",
      paramLabel = "NAME",
      description = "The language to record in the model, for serve's page to name.")
  private @Nullable String language;

  @Option(
      names = "--checked",
      description = "The whole batch was checked, so learn also from what was left unchanged.")
  private boolean checked;

  @Mixin private Overwrites overwrites = new Overwrites();
  @Mixin private InputOptions inputOptions = new InputOptions();
  private List<Input> inputs = List.of();

  public Annotation data() {
    return read(inputs());
  }

  /** The same for a job that can do without: standard input may be empty, or a keyboard. */
  public Annotation dataIfAny() {
    if (!files.isEmpty()) {
      return data();
    }
    return Boolean.getBoolean("graft.keyboard")
        ? Annotation.NONE
        : Learning.accepted(Annotation.read(inputs().get(0)), checked);
  }

  public boolean isChecked() {
    return checked;
  }

  public Annotation dev() {
    return side(dev);
  }

  /** Annotation beside FILE... of raw text, to which --from does not apply. */
  public Annotation besideText(List<Path> annotated) {
    return read(annotated.stream().map(this::sideInput).toList());
  }

  public Annotation devBesideText() {
    return besideText(dev == null ? List.of() : List.of(dev));
  }

  /** What an option's file holds, if it was given. */
  public Annotation side(@Nullable Path file) {
    return read(file == null ? List.of() : List.of(inputOptions.input(file)));
  }

  public InputOptions inputOptions() {
    return inputOptions;
  }

  /** A file to which --from does not apply. */
  public Input sideInput(Path file) {
    return inputOptions.sideInput(file);
  }

  /** Opens the output first, so that a bad path is reported before the long work. */
  public void write(Supplier<Model> learn, @Nullable Path... otherInputs) {
    @Nullable Path[] others = Arrays.copyOf(otherInputs, otherInputs.length + 1);
    others[otherInputs.length] = dev;
    try (Output out = overwrites.open(output, Content.MODEL, inputs(), others)) {
      Model model = Learning.licensed(learn.get(), licence);
      out.write(
          (language == null
                  ? model
                  : model.after(new Provenance(List.of()).with(Provenance.LANGUAGE, language)))
              .toBytes());
      out.commit();
    }
  }

  public List<Input> inputs() {
    if (inputs.isEmpty()) {
      inputs = inputOptions.inputs(files);
    }
    return inputs;
  }

  private Annotation read(List<Input> all) {
    List<Annotation> parts =
        Annotation.withoutBratTexts(all).stream()
            .map(input -> Learning.required(input.name(), Annotation.read(input)))
            .toList();
    return Learning.accepted(Annotation.join(parts), checked);
  }
}
