"""Every trial."""

from conformance.effects import headers, hooks, permissions, servers, settings

TRIALS = [*hooks.trials(), *permissions.trials(), *settings.trials(), *servers.trials(), *headers.trials()]
