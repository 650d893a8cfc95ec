"""Kedro's project settings."""

import warnings

from docdater.console import shorten_errors
from docdater.datasets.viz import CountingContext
from docdater.hooks import SetupHooks, SummaryHooks, TrackingHooks, VizHooks
from docdater.storage import conf_folder

# Kedro calls the last one first.
HOOKS = (VizHooks(), TrackingHooks(), SummaryHooks(), SetupHooks())
CONTEXT_CLASS = CountingContext
DISABLE_HOOKS_FOR_PLUGINS = ("kedro-telemetry", "kedro_telemetry")

CONF_SOURCE = str(conf_folder())
CONFIG_LOADER_ARGS = {
    "base_env": "base",
    "default_run_env": "local" if (conf_folder() / "local").is_dir() else "base",
    "merge_strategy": {"parameters": "soft", "globals": "soft"},
}

shorten_errors()
# `--pipeline=final` is the documented command, and every Kedro 1.x takes it. The other two
# concern Kedro's own use of OmegaConf and of namespaces.
for _message in (".*'--pipeline' is deprecated", "register_new_resolver", ".*names contain '.'"):
    warnings.filterwarnings("ignore", _message)
