"""The fastest peer found: Stable-Baselines3's PPO on EnvPool's C++ LunarLander-v3."""

import time
import warnings

import envpool
import numpy as np
from stable_baselines3 import PPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.vec_env import VecEnv, VecMonitor, VecNormalize

CAP_SECONDS = 120
# "baseline" is the project's yardstick. "searched" came out of the same kind of search as Learnarium's defaults.
SETTINGS = {
    "baseline": {
        "ships": 64, "norm_obs": False, "n_steps": 64, "batch_size": 512, "n_epochs": 4, "gamma": 0.995,
        "gae_lambda": 0.97, "ent_coef": 0.01, "learning_rate": 0.003,
    },
    "searched": {
        "ships": 65, "norm_obs": False, "n_steps": 72, "batch_size": 390, "n_epochs": 4, "gamma": 0.9945,
        "gae_lambda": 0.965, "ent_coef": 0.004, "learning_rate": 0.006, "clip_range": 0.19, "vf_coef": 0.9,
        "policy_kwargs": {"net_arch": [48, 48]},
    },
}  # fmt: skip


def pool(ships, seed=0):
    return envpool.make_gymnasium("LunarLander-v3", num_envs=ships, num_threads=1, seed=seed)


class Pooled(VecEnv):
    def __init__(self, ships, seed):
        self.pool = pool(ships, seed)
        super().__init__(ships, self.pool.observation_space, self.pool.action_space)

    def reset(self):
        return self.pool.reset()[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, _ = self.pool.step(self.actions)
        ended = terminated | truncated
        infos = [{} for _ in range(self.num_envs)]
        for ship in np.flatnonzero(ended):
            infos[ship] = {"terminal_observation": observations[ship].copy(), "TimeLimit.truncated": truncated[ship]}
            observations[ship] = self.pool.reset(np.array([ship], np.int32))[0][0]
        return observations, rewards, ended, infos

    def get_attr(self, name, indices=None):
        return [None] * self.num_envs

    def env_is_wrapped(self, wrapper, indices=None):
        return [False] * self.num_envs

    close = set_attr = env_method = lambda *args, **kwargs: None


class UntilSolved(BaseCallback):
    def _on_training_start(self):
        self.began = time.process_time()

    def _on_step(self):
        recent = [episode["r"] for episode in self.model.ep_info_buffer]
        self.seconds = time.process_time() - self.began
        return not (len(recent) == 100 and sum(recent) >= 100 * 200) and self.seconds < CAP_SECONDS


def seconds_to_solve(name, seed):
    settings = dict(SETTINGS[name])
    warnings.simplefilter("ignore")
    ships = VecMonitor(Pooled(settings.pop("ships"), seed))
    env = VecNormalize(ships, norm_obs=settings.pop("norm_obs"), gamma=settings["gamma"])
    watch = UntilSolved()
    PPO("MlpPolicy", env, max_grad_norm=1.0, seed=seed, **settings).learn(10**9, callback=watch)
    return watch.seconds
