"""Graft for PySpark. It has the Java package's name, by which PySpark loads a saved stage."""

from pyspark.ml.param import Param, Params, TypeConverters
from pyspark.ml.util import JavaMLReadable, JavaMLWritable
from pyspark.ml.wrapper import JavaTransformer


def _param(name, doc, converter=TypeConverters.toString):
    return Param(Params._dummy(), name, doc, typeConverter=converter)


class GraftAnnotator(JavaTransformer, JavaMLReadable, JavaMLWritable):
    """Adds a column of sentences with trees and roles, and a column of errors."""

    inputCol = _param("inputCol", "the column of strings to annotate")
    outputCol = _param("outputCol", "the new column of sentences")
    errorCol = _param("errorCol", "the new column that says why a row has no sentences")
    idCol = _param("idCol", "the column with which sentences' ids start, if any")
    inputFormat = _param("inputFormat", "the strings' format, as --from names it")
    stages = _param("stages", "the stages to run, with commas; empty for all")
    confidence = _param("confidence", "add probabilities", TypeConverters.toBoolean)
    keep = _param("keep", "fill in only what is missing", TypeConverters.toBoolean)
    givenPredicates = _param(
        "givenPredicates", "take the input's predicates", TypeConverters.toBoolean
    )

    def __init__(self, *, model=None, **params):
        """`model` is the path of a model file; the default is the English model."""
        super().__init__()
        self._java_obj = self._new_java_obj("dev.graft.spark.GraftAnnotator", self.uid)
        self._transfer_params_from_java()
        self._set(**params)
        if model is not None:
            self._java_obj.setModel(str(model))
