"""The served model. MLflow stores this file as its code, so that nothing is pickled."""

from typing import Any

import mlflow

from docdater.dating.dating_model import DatingModel
from docdater.errors import DocdaterError
from docdater.tracking.requests import answer_request


class ServedModel(mlflow.pyfunc.PythonModel):
    def load_context(self, context: Any) -> None:
        self._model = DatingModel.load(context.artifacts["model"])

    # MLflow would take type hints here for the signature.
    def predict(self, context, model_input, params=None):  # type: ignore[no-untyped-def]  # noqa: ANN001, ANN201
        try:
            return answer_request(self._model, model_input, **params or {})
        except DocdaterError as error:
            raise mlflow.MlflowException.invalid_parameter_value(str(error)) from None


mlflow.models.set_model(ServedModel())
