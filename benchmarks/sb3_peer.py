"""The fastest peer found: Stable-Baselines3 on EnvPool's C++ LunarLander-v3."""

import time
import warnings

import envpool
import numpy as np
from stable_baselines3 import DQN, PPO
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
# The yardstick, and the same with the action repeat that does most for Learnarium's DQN, and settings to suit it.
DQN_SETTINGS = {
    "peer-dqn": {
        "ships": 32, "repeat": 1, "learning_rate": 0.0015, "batch_size": 256, "learning_starts": 2000, "tau": 0.02,
        "target_update_interval": 32, "train_freq": 1, "n_steps": 4, "exploration_fraction": 0.01,
        "exploration_final_eps": 0.03, "policy_kwargs": {"net_arch": [128, 128]},
    },
    "peer-dqn-repeating": {
        "ships": 64, "repeat": 4, "learning_rate": 0.003, "batch_size": 192, "learning_starts": 500, "gamma": 0.97,
        "target_update_interval": 512, "train_freq": 4, "gradient_steps": 10, "exploration_fraction": 0.002,
        "exploration_final_eps": 0.02, "policy_kwargs": {"net_arch": [64, 64]},
    },
}  # fmt: skip


def pool(ships, seed=0):
    return envpool.make_gymnasium("LunarLander-v3", num_envs=ships, num_threads=1, seed=seed)


class Pooled(VecEnv):
    def __init__(self, ships, seed, repeat=1):
        self.pool, self.repeat = pool(ships, seed), repeat
        super().__init__(ships, self.pool.observation_space, self.pool.action_space)

    def reset(self):
        return self.pool.reset()[0]

    def step_async(self, actions):
        self.actions = actions

    def step_wait(self):
        observations, rewards, terminated, truncated, _ = self.pool.step(self.actions)
        for _ in range(self.repeat - 1):
            if len(going := np.flatnonzero(~(terminated | truncated)).astype(np.int32)):
                observations[going], more, terminated[going], truncated[going], _ = self.pool.step(
                    self.actions[going], going
                )
                rewards[going] += more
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


def dqn_seconds(name, seed):
    settings = dict(DQN_SETTINGS[name])
    warnings.simplefilter("ignore")
    ships, watch = VecMonitor(Pooled(settings.pop("ships"), seed, settings.pop("repeat"))), UntilSolved()
    DQN("MlpPolicy", ships, buffer_size=100_000, seed=seed, **settings).learn(5_000_000, callback=watch)
    return watch.seconds
