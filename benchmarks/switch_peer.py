"""Run in the peers' environment: MediaPipe FaceMesh's CPU milliseconds a frame on a .npy file of BGR frames."""

import sys
import time

import cv2
import mediapipe
import numpy as np

cv2.setNumThreads(1)
frames = [cv2.cvtColor(frame, cv2.COLOR_BGR2RGB) for frame in np.load(sys.argv[1])]
with mediapipe.solutions.face_mesh.FaceMesh() as mesh:
    mesh.process(np.zeros_like(frames[0]))  # its start-up is not counted
    started = time.process_time()
    found = sum(bool(mesh.process(frame).multi_face_landmarks) for frame in frames)
    print(1000 * (time.process_time() - started) / len(frames), found / len(frames))
