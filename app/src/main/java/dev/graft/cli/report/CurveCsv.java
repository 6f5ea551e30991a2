package dev.graft.cli.report;

import dev.graft.error.DataException;
import dev.graft.experiment.Curves;
import dev.graft.experiment.Point;
import dev.graft.format.Format;
import dev.graft.format.Input;
import dev.graft.format.Source;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/** Learning curves as CSV, one row a score. */
public final class CurveCsv {
  private static final CSVFormat FORMAT =
      CSVFormat.DEFAULT.builder().setHeader().setSkipHeaderRecord(true).get();

  private CurveCsv() {}

  public static String of(Curves curves) {
    StringBuilder text = new StringBuilder("series,size,run,measure,score\n");
    for (Point p : curves.points()) {
      text.append(CSVFormat.DEFAULT.format(p.series(), p.size(), p.run(), p.measure(), p.score()));
      text.append('\n');
    }
    return text.toString();
  }

  public static Curves read(Path file) throws IOException {
    List<Point> points = new ArrayList<>();
    try (Source source = Input.of(file).withFormat(Format.TEXT).decode();
        CSVParser rows = FORMAT.parse(source.reader())) {
      for (CSVRecord row : rows) {
        points.add(
            new Point(
                row.get("series"),
                Integer.parseInt(row.get("size")),
                Integer.parseInt(row.get("run")),
                row.get("measure"),
                Double.parseDouble(row.get("score"))));
      }
    } catch (IllegalArgumentException | UncheckedIOException e) {
      throw new DataException(
          file.toString(),
          points.size() + 2,
          "cannot resume: expected series,size,run,measure,score");
    }
    return new Curves(points);
  }
}
