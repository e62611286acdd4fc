"""What servers and workers tell each other through Redis.

Messages may be lost. The ungraded attempts in the database are the queue, and are sent again.
"""

import ssl
from importlib.metadata import version
from typing import Any

from celery import Celery
from flask import Flask
from kombu.exceptions import OperationalError
from redis import Redis, RedisError
from redis.backoff import NoBackoff
from redis.retry import Retry

from app.errors import RefusalError

GRADE = "grade"
BROKER_ERRORS = (RedisError, OperationalError)
TIMEOUTS: dict[str, Any] = {"socket_connect_timeout": 2, "socket_timeout": 5}
VERIFIED = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
LISTEN_SECONDS = 1
RESEND_SECONDS = 10
SLOWEST_RATE = 10  # attempts a second; a long queue delays resending


class Broker:
    def __init__(self, app: Flask) -> None:
        url = app.config["BROKER"]
        # The cookie name derives from the secret key, so installations can share one Redis.
        self._name = app.config["SESSION_COOKIE_NAME"]
        self._release = version("kreide")
        self._redis = Redis.from_url(url, retry=Retry(NoBackoff(), 1), **TIMEOUTS)
        self.celery = Celery("kreide", set_as_current=False)
        self.celery.conf.update(
            broker_read_url=url,
            broker_write_url=url,
            # By default Celery does not verify the certificate before it sends the password.
            broker_use_ssl=url.lower().startswith("rediss:") and VERIFIED,
            broker_transport_options=TIMEOUTS | {"priority_steps": [0]},
            broker_connection_max_retries=None,
            broker_connection_retry_on_startup=True,
            task_default_queue=self._name,
            task_ignore_result=True,
            task_publish_retry=False,
            worker_enable_remote_control=False,
            worker_prefetch_multiplier=1,
            task_acks_late=True,  # so that a worker takes no more attempts than it has threads
        )

    def require(self) -> None:
        """Fail at start-up if the broker does not answer: its address is most likely wrong."""
        try:
            self._redis.ping()
        except RedisError as error:
            raise RefusalError(f"Cannot use the broker: {error}") from error

    def queue_for(self, task_version: str) -> str:
        """The queue for this version of a task and of Kreide, so a worker gets only its own."""
        return f"{self._name}:{self._release}:{task_version}"

    def send(self, attempt_id: int, task_version: str) -> None:
        """Queue an attempt for the workers, unless a recent message may still be pending."""
        queue = self.queue_for(task_version)
        expiry = RESEND_SECONDS + self._redis.llen(queue) // SLOWEST_RATE
        if self._redis.set(f"{queue}:sent:{attempt_id}", 1, ex=expiry, nx=True):
            self.celery.send_task(GRADE, (attempt_id,), queue=queue, ignore_result=True)

    def announce(self, attempt_id: int) -> None:
        done = self._done(attempt_id)
        self._redis.rpush(done, 1)
        self._redis.expire(done, RESEND_SECONDS)

    def hears_of(self, attempt_id: int) -> bool:
        # Rotating the list, instead of popping it, leaves the notice there for other waiters.
        # BLMOVE would need Redis 6.2.
        done = self._done(attempt_id)
        return self._redis.brpoplpush(done, done, LISTEN_SECONDS) is not None

    def _done(self, attempt_id: int) -> str:
        return f"{self._name}:done:{attempt_id}"
