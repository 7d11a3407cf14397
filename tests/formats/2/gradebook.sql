BEGIN TRANSACTION;
CREATE TABLE alembic_version (version_num VARCHAR(32) NOT NULL);
INSERT INTO "alembic_version" VALUES('e43177bfe90b');
CREATE TABLE assignment (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL, duedate
    DATETIME, course_id VARCHAR(128) NOT NULL, PRIMARY KEY (id), UNIQUE (name), FOREIGN
    KEY(course_id) REFERENCES course (id));
INSERT INTO "assignment" VALUES('7600fb01485a3332e165a5bfd23ba686','01_mse','2026-09-14 23:59:00.000000','default_course');
CREATE TABLE base_cell (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL,
    notebook_id VARCHAR(32) NOT NULL, type VARCHAR(50), PRIMARY KEY (id), UNIQUE (name, notebook_id,
    type), FOREIGN KEY(notebook_id) REFERENCES notebook (id));
INSERT INTO "base_cell" VALUES('298f6ec1a7f9b5b794847a8e58a2a936','add_bias_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('770dc6ac0f07438ea9e23cfddc8cbcc6','predict_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('2218da4f8181dd464b68d679e2589b4f','residuals_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('09d20b5130229c1ab30efa105e514cdd','mse_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('5c55e094876d3e6c4a933517e10f03f0','loss_of_slope_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('2c3e66f43e64b3ab25f49adca2ce1787','loss_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('c93af379e6ea3c5d7e80140845c11c6e','baseline_loss_test','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('e6a283010b2e7fd97266fad552a78587','why_squares','9e840b101c938d58bfbe8898fbbcb6e7','GradeCell');
INSERT INTO "base_cell" VALUES('dd6fd26dfc8483f003b725902952171c','add_bias','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('08cf38afa2934807c93b324147454bdf','predict','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('5e7a948ec8dfdcfd6b0f09e660c7530d','residuals','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('5d853d3c6d3a51cd077ca784ec1519d5','mse','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('e9c759247b7287573526e8551ee5e51e','loss_of_slope','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('2b3c350c9aaffe670c2e530c025f4a7a','loss','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('b8c0d9ffde22e22df2cfc8be26db9b31','baseline_loss','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
INSERT INTO "base_cell" VALUES('65bb870cffac589d90d8e23fc7364dcb','why_squares','9e840b101c938d58bfbe8898fbbcb6e7','SolutionCell');
CREATE TABLE comment (id VARCHAR(32) NOT NULL, notebook_id VARCHAR(32), cell_id
    VARCHAR(32), auto_comment TEXT, manual_comment TEXT, PRIMARY KEY (id), UNIQUE (cell_id,
    notebook_id), FOREIGN KEY(notebook_id) REFERENCES submitted_notebook (id), FOREIGN KEY(cell_id)
    REFERENCES base_cell (id));
INSERT INTO "comment" VALUES('b0ca511bcaad31655002df5d45f2602e','dad9ef9c0b95ebf3213db04a7ca40886','dd6fd26dfc8483f003b725902952171c',NULL,NULL);
INSERT INTO "comment" VALUES('e9f0a6c7b23fd8d3a6cb21e33dd27250','dad9ef9c0b95ebf3213db04a7ca40886','08cf38afa2934807c93b324147454bdf',NULL,NULL);
INSERT INTO "comment" VALUES('ffbdbe930b5422f7dfd4bcb131ed173d','dad9ef9c0b95ebf3213db04a7ca40886','5e7a948ec8dfdcfd6b0f09e660c7530d',NULL,NULL);
INSERT INTO "comment" VALUES('58afba3d9f36447d043fdfe70338674a','dad9ef9c0b95ebf3213db04a7ca40886','5d853d3c6d3a51cd077ca784ec1519d5',NULL,NULL);
INSERT INTO "comment" VALUES('133b1d69fbe5edd34ecd82afaaf1369e','dad9ef9c0b95ebf3213db04a7ca40886','e9c759247b7287573526e8551ee5e51e',NULL,NULL);
INSERT INTO "comment" VALUES('88f435acb0a483b1fe99e6c5b4ec6042','dad9ef9c0b95ebf3213db04a7ca40886','2b3c350c9aaffe670c2e530c025f4a7a',NULL,NULL);
INSERT INTO "comment" VALUES('37fafe9f88053155d99cadd0705c1162','dad9ef9c0b95ebf3213db04a7ca40886','b8c0d9ffde22e22df2cfc8be26db9b31',NULL,NULL);
INSERT INTO "comment" VALUES('a8c5a67f99ccbbfec82eae730b278599','dad9ef9c0b95ebf3213db04a7ca40886','65bb870cffac589d90d8e23fc7364dcb',NULL,NULL);
INSERT INTO "comment" VALUES('8d3bf1fec1adc912b0250172a10d02d7','2544367459f6000969779a99bd878330','dd6fd26dfc8483f003b725902952171c',NULL,NULL);
INSERT INTO "comment" VALUES('d8c6766881508cfb36072ce79303f3b1','2544367459f6000969779a99bd878330','08cf38afa2934807c93b324147454bdf',NULL,NULL);
INSERT INTO "comment" VALUES('508a40e9df66e0a6abf4bc7bc72cd505','2544367459f6000969779a99bd878330','5e7a948ec8dfdcfd6b0f09e660c7530d',NULL,NULL);
INSERT INTO "comment" VALUES('6885a761eed7f6970bdb3271dfe64741','2544367459f6000969779a99bd878330','5d853d3c6d3a51cd077ca784ec1519d5',NULL,NULL);
INSERT INTO "comment" VALUES('f528707e36c269a70a922f9ae351e2c9','2544367459f6000969779a99bd878330','e9c759247b7287573526e8551ee5e51e',NULL,NULL);
INSERT INTO "comment" VALUES('74f1ec2c0ff2ee3a37cc9737e2a18a7a','2544367459f6000969779a99bd878330','2b3c350c9aaffe670c2e530c025f4a7a',NULL,NULL);
INSERT INTO "comment" VALUES('e05ec5c175870683ea69e2f2024533f7','2544367459f6000969779a99bd878330','b8c0d9ffde22e22df2cfc8be26db9b31',NULL,NULL);
INSERT INTO "comment" VALUES('6598971fba38360c41b723ab0143e2c6','2544367459f6000969779a99bd878330','65bb870cffac589d90d8e23fc7364dcb',NULL,'Say why they cancel.');
INSERT INTO "comment" VALUES('804f3c60b64db7a431fc2c40494fc4c3','9596639022ec226e5bd7bd3b4766c81e','dd6fd26dfc8483f003b725902952171c',NULL,NULL);
INSERT INTO "comment" VALUES('aafa52127974689230e95dd4929d4050','9596639022ec226e5bd7bd3b4766c81e','08cf38afa2934807c93b324147454bdf',NULL,NULL);
INSERT INTO "comment" VALUES('8f9100c4141ebffd346c3c96cbfd6050','9596639022ec226e5bd7bd3b4766c81e','5e7a948ec8dfdcfd6b0f09e660c7530d',NULL,NULL);
INSERT INTO "comment" VALUES('74ee8cce906018ea8c8aeda18d6de5f9','9596639022ec226e5bd7bd3b4766c81e','5d853d3c6d3a51cd077ca784ec1519d5',NULL,NULL);
INSERT INTO "comment" VALUES('a355395396fa922c20b57ec741e57731','9596639022ec226e5bd7bd3b4766c81e','e9c759247b7287573526e8551ee5e51e',NULL,NULL);
INSERT INTO "comment" VALUES('f14af18af2bc10b998c9168bc845db7f','9596639022ec226e5bd7bd3b4766c81e','2b3c350c9aaffe670c2e530c025f4a7a',NULL,NULL);
INSERT INTO "comment" VALUES('ead9db3e531353e302a6bb10da6ccc85','9596639022ec226e5bd7bd3b4766c81e','b8c0d9ffde22e22df2cfc8be26db9b31',NULL,NULL);
INSERT INTO "comment" VALUES('ae3ed111a155c7996c6742fcb1b3dd48','9596639022ec226e5bd7bd3b4766c81e','65bb870cffac589d90d8e23fc7364dcb',NULL,NULL);
CREATE TABLE course (id VARCHAR(128) NOT NULL, PRIMARY KEY (id), UNIQUE (id));
INSERT INTO "course" VALUES('default_course');
CREATE TABLE grade (id VARCHAR(32) NOT NULL, notebook_id VARCHAR(32), cell_id
    VARCHAR(32), auto_score FLOAT, manual_score FLOAT, extra_credit FLOAT, needs_manual_grade
    BOOLEAN NOT NULL, PRIMARY KEY (id), UNIQUE (cell_id, notebook_id), FOREIGN KEY(notebook_id)
    REFERENCES submitted_notebook (id), FOREIGN KEY(cell_id) REFERENCES base_cell (id));
INSERT INTO "grade" VALUES('73dbf3c8617974ffb46564f2ea50f70c','dad9ef9c0b95ebf3213db04a7ca40886','298f6ec1a7f9b5b794847a8e58a2a936',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8d57ebc119bf995b600c3cb4607be280','dad9ef9c0b95ebf3213db04a7ca40886','770dc6ac0f07438ea9e23cfddc8cbcc6',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('e5491f25fbf56f085b52bafdfcab7d13','dad9ef9c0b95ebf3213db04a7ca40886','2218da4f8181dd464b68d679e2589b4f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('fa30d19ffec02dd7b71d2895e5add8ba','dad9ef9c0b95ebf3213db04a7ca40886','09d20b5130229c1ab30efa105e514cdd',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a0c1206cc2fc88c33e25d219abd6091d','dad9ef9c0b95ebf3213db04a7ca40886','5c55e094876d3e6c4a933517e10f03f0',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('3ff9d4b52a2cff32edd52388c9d3f086','dad9ef9c0b95ebf3213db04a7ca40886','2c3e66f43e64b3ab25f49adca2ce1787',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('55084d5f59da1a0e87571df10ce6b39c','dad9ef9c0b95ebf3213db04a7ca40886','c93af379e6ea3c5d7e80140845c11c6e',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('a0d02265c09e08df14fd403e552927ca','dad9ef9c0b95ebf3213db04a7ca40886','e6a283010b2e7fd97266fad552a78587',NULL,2.5,NULL,0);
INSERT INTO "grade" VALUES('32d5574f039c9bfc80155905d47fb3a2','2544367459f6000969779a99bd878330','298f6ec1a7f9b5b794847a8e58a2a936',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('5283706447f1ab00119d19eb79cf3a24','2544367459f6000969779a99bd878330','770dc6ac0f07438ea9e23cfddc8cbcc6',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('df91107aaab03489e285a71dbdd4618d','2544367459f6000969779a99bd878330','2218da4f8181dd464b68d679e2589b4f',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('17e23c32e5bcf68a4a0c61078220adbe','2544367459f6000969779a99bd878330','09d20b5130229c1ab30efa105e514cdd',0.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('72794ae4759ab555ee501075a19e9fb8','2544367459f6000969779a99bd878330','5c55e094876d3e6c4a933517e10f03f0',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('bb91d8d4de0860e7d0bf2b7641c0744c','2544367459f6000969779a99bd878330','2c3e66f43e64b3ab25f49adca2ce1787',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('6ed4cca977c0f62dcfbea66ccd8961c1','2544367459f6000969779a99bd878330','c93af379e6ea3c5d7e80140845c11c6e',1.0,NULL,NULL,0);
INSERT INTO "grade" VALUES('8c45206372a037ed88b0969a651bfce7','2544367459f6000969779a99bd878330','e6a283010b2e7fd97266fad552a78587',NULL,2.0,NULL,0);
INSERT INTO "grade" VALUES('ba992822c5270ce23f9fa6ab83028b48','9596639022ec226e5bd7bd3b4766c81e','298f6ec1a7f9b5b794847a8e58a2a936',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('4be9f15467d347fab669ccd36a17bd3a','9596639022ec226e5bd7bd3b4766c81e','770dc6ac0f07438ea9e23cfddc8cbcc6',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('9daacc0e80d8a01b8f81f738f8be5ed1','9596639022ec226e5bd7bd3b4766c81e','2218da4f8181dd464b68d679e2589b4f',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('c84d95b66ba638baddcab070b6a4ed37','9596639022ec226e5bd7bd3b4766c81e','09d20b5130229c1ab30efa105e514cdd',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('3e58dd24d6a1406031ca870ec27ddacf','9596639022ec226e5bd7bd3b4766c81e','5c55e094876d3e6c4a933517e10f03f0',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('05316bd95314129d1d9726488a975749','9596639022ec226e5bd7bd3b4766c81e','2c3e66f43e64b3ab25f49adca2ce1787',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('b3c25680930395cfa2910b8764f91c64','9596639022ec226e5bd7bd3b4766c81e','c93af379e6ea3c5d7e80140845c11c6e',NULL,NULL,NULL,1);
INSERT INTO "grade" VALUES('03b12acdbedb78b54e08f15c1b38bba6','9596639022ec226e5bd7bd3b4766c81e','e6a283010b2e7fd97266fad552a78587',NULL,NULL,NULL,1);
CREATE TABLE grade_cells (id VARCHAR(32) NOT NULL, max_score FLOAT NOT NULL, cell_type
    VARCHAR(8) NOT NULL, PRIMARY KEY (id), FOREIGN KEY(id) REFERENCES base_cell (id));
INSERT INTO "grade_cells" VALUES('298f6ec1a7f9b5b794847a8e58a2a936',1.0,'code');
INSERT INTO "grade_cells" VALUES('770dc6ac0f07438ea9e23cfddc8cbcc6',1.0,'code');
INSERT INTO "grade_cells" VALUES('2218da4f8181dd464b68d679e2589b4f',1.0,'code');
INSERT INTO "grade_cells" VALUES('09d20b5130229c1ab30efa105e514cdd',1.0,'code');
INSERT INTO "grade_cells" VALUES('5c55e094876d3e6c4a933517e10f03f0',1.0,'code');
INSERT INTO "grade_cells" VALUES('2c3e66f43e64b3ab25f49adca2ce1787',1.0,'code');
INSERT INTO "grade_cells" VALUES('c93af379e6ea3c5d7e80140845c11c6e',1.0,'code');
INSERT INTO "grade_cells" VALUES('e6a283010b2e7fd97266fad552a78587',3.0,'markdown');
CREATE TABLE linreg_account (key TEXT PRIMARY KEY, facts TEXT NOT NULL);
INSERT INTO "linreg_account" VALUES('blackboard:u11','{"key": "blackboard:u11", "label": "u11", "lms": "blackboard", "lms_id": "u11", "id": "u11"}');
INSERT INTO "linreg_account" VALUES('blackboard:u12','{"key": "blackboard:u12", "label": "u12", "lms": "blackboard", "lms_id": "u12", "id": "u12"}');
INSERT INTO "linreg_account" VALUES('blackboard:u13','{"key": "blackboard:u13", "label": "u13", "lms": "blackboard", "lms_id": "u13", "id": "u13"}');
CREATE TABLE linreg_download (number INTEGER PRIMARY KEY, facts TEXT NOT NULL);
INSERT INTO "linreg_download" VALUES(1,'{"source": "/downloads/week1.zip", "lms": "blackboard", "notes": [], "lessons": ["01_mse"], "is_assignment": true, "taken": "2027-01-02 14:39:09"}');
INSERT INTO "linreg_download" VALUES(2,'{"source": "/downloads/again.zip", "lms": "blackboard", "notes": [], "lessons": ["01_mse"], "is_assignment": true, "taken": "2027-01-02 14:39:10", "withdrawn": true}');
CREATE TABLE linreg_lesson (
    name TEXT PRIMARY KEY, facts TEXT NOT NULL,
    mirrored_due TEXT  -- what nbgrader's table last held, so that a change there is noticed
);
INSERT INTO "linreg_lesson" VALUES('01_mse','{"name": "01_mse", "title": "Lesson 1: Measuring error", "tasks": [{"name": "add_bias", "cell": "add_bias_test", "points": 1.0, "section": "2. From one feature to many"}, {"name": "predict", "cell": "predict_test", "points": 1.0, "section": "3. All predictions at once"}, {"name": "residuals", "cell": "residuals_test", "points": 1.0, "section": "4. Residuals"}, {"name": "mse", "cell": "mse_test", "points": 1.0, "section": "5. The mean squared error"}, {"name": "loss_of_slope", "cell": "loss_of_slope_test", "points": 1.0, "section": "6. The loss is a function of the weights"}, {"name": "loss", "cell": "loss_test", "points": 1.0, "section": "6. The loss is a function of the weights"}, {"name": "baseline_loss", "cell": "baseline_loss_test", "points": 1.0, "section": "7. The best constant is the mean"}, {"name": "why_squares", "cell": "why_squares", "points": 3.0, "written": true, "section": "8. In your own words", "question": "A friend wants to score a line by the mean of its residuals, with no squares: \"zero is perfect\".\n\n1. Give a line that scores zero on the penguins and is still a poor fit, and say why it scores zero.\n2. Your friend switches to the MSE, while you use $J$. Will you agree on the best line? Why?"}], "fingerprint": "3a57cbf388d4f3cc1ff5650fc3b3c319a007b8edfd9fd6fc6dc5b7058354e069"}','2026-09-14 23:59:00.000000');
CREATE TABLE linreg_mark (
    id INTEGER PRIMARY KEY, account TEXT NOT NULL, lesson TEXT NOT NULL, facts TEXT NOT NULL
);
INSERT INTO "linreg_mark" VALUES(1,'blackboard:u11','01_mse','{"account": "blackboard:u11", "task": "why_squares", "sha": "cc287f561eeeb46b87e7a9d4304dd5a52079a2a0932c7e0da3b45bac71c455c8", "answer": "The flat line at the mean scores zero, because misses of opposite sign cancel.", "max_score": 3.0, "score": 2.5, "marker": "marker_1.csv", "time": "2027-01-02 14:39:11"}');
INSERT INTO "linreg_mark" VALUES(2,'blackboard:u12','01_mse','{"account": "blackboard:u12", "task": "why_squares", "sha": "58f5d3ddb3dfc1fce52d7d2f9f7d22bb15d7448bc06ef2b3b379d29ba79b4194", "answer": "The flat line at the mean scores zero, because misses of opposite sign cancel.", "max_score": 3.0, "score": 2.0, "comment": "Say why they cancel.", "marker": "marker_1.csv", "time": "2027-01-02 14:39:11"}');
CREATE TABLE linreg_mirror (
    student TEXT NOT NULL, lesson TEXT NOT NULL, facts TEXT NOT NULL,
    page TEXT,  -- a digest of what the feedback page shows, and when it was written
    PRIMARY KEY (student, lesson)
);
INSERT INTO "linreg_mirror" VALUES('u11','01_mse','{"account": "blackboard:u11", "sha": "cc287f561eeeb46b87e7a9d4304dd5a52079a2a0932c7e0da3b45bac71c455c8", "answers": {"add_bias": "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])", "predict": "def predict(X, w):\n    return np.dot(X, w)", "residuals": "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)", "mse": "def mse(y_hat, y):\n    d = y_hat - y\n    return d @ d / len(y)", "loss_of_slope": "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6", "loss": "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])", "baseline_loss": "def baseline_loss(y):\n    return np.var(y) / 2", "why_squares": "The flat line at the mean scores zero, because misses of opposite sign cancel."}, "by_hand": {"why_squares": ["a0d02265c09e08df14fd403e552927ca", 3.0, 2.5, null, ""]}, "scores": {"add_bias": 1.0, "predict": 1.0, "residuals": 1.0, "mse": 1.0, "loss_of_slope": 1.0, "loss": 1.0, "baseline_loss": 1.0, "why_squares": 2.5}}','88bd3ed75054055b1535ff6742317e0cd82cc1ad4413cd712219da1796efac9f 1798900751586540424');
INSERT INTO "linreg_mirror" VALUES('u12','01_mse','{"account": "blackboard:u12", "sha": "58f5d3ddb3dfc1fce52d7d2f9f7d22bb15d7448bc06ef2b3b379d29ba79b4194", "answers": {"add_bias": "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])", "predict": "def predict(X, w):\n    return np.dot(X, w)", "residuals": "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)", "mse": "def mse(y_hat, y):\n    d = y_hat - y\n    return np.sum(d**2)", "loss_of_slope": "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6", "loss": "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])", "baseline_loss": "def baseline_loss(y):\n    return np.var(y) / 2", "why_squares": "The flat line at the mean scores zero, because misses of opposite sign cancel."}, "by_hand": {"why_squares": ["8c45206372a037ed88b0969a651bfce7", 3.0, 2.0, null, "Say why they cancel."]}, "scores": {"add_bias": 1.0, "predict": 1.0, "residuals": 1.0, "mse": 0.0, "loss_of_slope": 1.0, "loss": 1.0, "baseline_loss": 1.0, "why_squares": 2.0}, "extension": "1970-01-02 00:00:00.000000", "penalty_rate": 0.2, "penalty": 1.6}','847960c5db834b9d1a6ee2ab7de7227d3f61933990ddd970e2e1fd98fc14927f 1798900751976139376');
INSERT INTO "linreg_mirror" VALUES('u13','01_mse','{"account": "blackboard:u13", "sha": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", "answers": {"add_bias": null, "predict": null, "residuals": null, "mse": null, "loss_of_slope": null, "loss": null, "baseline_loss": null, "why_squares": null}, "by_hand": {}, "scores": {"add_bias": null, "predict": null, "residuals": null, "mse": null, "loss_of_slope": null, "loss": null, "baseline_loss": null, "why_squares": null}}','1fcbc0ba606c020037c2e606d9b6d63b342cbd9ed2b2508f222ecb4de2d1f88f 1798900749926383384');
CREATE TABLE linreg_policy (id INTEGER PRIMARY KEY, lesson TEXT NOT NULL, facts TEXT NOT NULL);
INSERT INTO "linreg_policy" VALUES(1,'01_mse','{"setting": "due", "value": "2026-09-14 23:59:00"}');
INSERT INTO "linreg_policy" VALUES(2,'01_mse','{"setting": "penalty", "value": "10.0"}');
INSERT INTO "linreg_policy" VALUES(3,'01_mse','{"setting": "grace", "value": "10.0"}');
INSERT INTO "linreg_policy" VALUES(4,'01_mse','{"setting": "extension", "value": "2026-09-15 23:59:00", "who": "u12"}');
CREATE TABLE linreg_record (
    account TEXT NOT NULL, sha TEXT NOT NULL, lesson TEXT NOT NULL,
    fingerprint TEXT NOT NULL,
    limits TEXT,  -- JSON: the limits it ran into, so that higher ones grade it again
    facts TEXT NOT NULL,
    PRIMARY KEY (account, sha, lesson)
);
INSERT INTO "linreg_record" VALUES('blackboard:u12','58f5d3ddb3dfc1fce52d7d2f9f7d22bb15d7448bc06ef2b3b379d29ba79b4194','01_mse','3a57cbf388d4f3cc1ff5650fc3b3c319a007b8edfd9fd6fc6dc5b7058354e069',NULL,'{"verdicts": {"add_bias": {"status": "passed", "answer": "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])"}, "predict": {"status": "passed", "answer": "def predict(X, w):\n    return np.dot(X, w)"}, "residuals": {"status": "passed", "answer": "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)"}, "mse": {"status": "failed", "message": "`mse(y_hat=[3, 5, 4], y=[1, 6, 8])`\nreturned `21`\nbut should give `7`.", "advice": "Your MSE is m times too large: did the 1/m get lost? `np.mean` does not supply it after `@` or `np.sum`, which leave only one number to average.", "mistake": "missing_mean", "answer": "def mse(y_hat, y):\n    d = y_hat - y\n    return np.sum(d**2)"}, "loss_of_slope": {"status": "passed", "answer": "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6"}, "loss": {"status": "passed", "answer": "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])"}, "baseline_loss": {"status": "passed", "answer": "def baseline_loss(y):\n    return np.var(y) / 2"}, "why_squares": {"status": "needs_review", "answer": "The flat line at the mean scores zero, because misses of opposite sign cancel."}}, "repairs": []}');
INSERT INTO "linreg_record" VALUES('blackboard:u11','58f5d3ddb3dfc1fce52d7d2f9f7d22bb15d7448bc06ef2b3b379d29ba79b4194','01_mse','3a57cbf388d4f3cc1ff5650fc3b3c319a007b8edfd9fd6fc6dc5b7058354e069',NULL,'{"verdicts": {"add_bias": {"status": "passed", "answer": "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])"}, "predict": {"status": "passed", "answer": "def predict(X, w):\n    return np.dot(X, w)"}, "residuals": {"status": "passed", "answer": "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)"}, "mse": {"status": "failed", "message": "`mse(y_hat=[3, 5, 4], y=[1, 6, 8])`\nreturned `21`\nbut should give `7`.", "advice": "Your MSE is m times too large: did the 1/m get lost? `np.mean` does not supply it after `@` or `np.sum`, which leave only one number to average.", "mistake": "missing_mean", "answer": "def mse(y_hat, y):\n    d = y_hat - y\n    return np.sum(d**2)"}, "loss_of_slope": {"status": "passed", "answer": "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6"}, "loss": {"status": "passed", "answer": "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])"}, "baseline_loss": {"status": "passed", "answer": "def baseline_loss(y):\n    return np.var(y) / 2"}, "why_squares": {"status": "needs_review", "answer": "The flat line at the mean scores zero, because misses of opposite sign cancel."}}, "repairs": []}');
INSERT INTO "linreg_record" VALUES('blackboard:u11','cc287f561eeeb46b87e7a9d4304dd5a52079a2a0932c7e0da3b45bac71c455c8','01_mse','3a57cbf388d4f3cc1ff5650fc3b3c319a007b8edfd9fd6fc6dc5b7058354e069',NULL,'{"verdicts": {"add_bias": {"status": "passed", "answer": "def add_bias(X):\n    return np.hstack([np.ones((X.shape[0], 1)), X])"}, "predict": {"status": "passed", "answer": "def predict(X, w):\n    return np.dot(X, w)"}, "residuals": {"status": "passed", "answer": "def residuals(y_hat, y):\n    return np.subtract(y_hat, y)"}, "mse": {"status": "passed", "answer": "def mse(y_hat, y):\n    d = y_hat - y\n    return d @ d / len(y)"}, "loss_of_slope": {"status": "passed", "answer": "def loss_of_slope(w):\n    return (14 * w**2 - 58 * w + 62) / 6"}, "loss": {"status": "passed", "answer": "def loss(X, y, w):\n    r = X @ w - y\n    return r.T @ r / (2 * X.shape[0])"}, "baseline_loss": {"status": "passed", "answer": "def baseline_loss(y):\n    return np.var(y) / 2"}, "why_squares": {"status": "needs_review", "answer": "The flat line at the mean scores zero, because misses of opposite sign cancel."}}, "repairs": []}');
CREATE TABLE linreg_roster (
    lms TEXT NOT NULL, id TEXT NOT NULL, facts TEXT NOT NULL, PRIMARY KEY (lms, id)
);
INSERT INTO "linreg_roster" VALUES('blackboard','u11','{"lms": "blackboard", "id": "u11", "name": "Ann Ash", "other_ids": ["0011"], "sheet": 1}');
INSERT INTO "linreg_roster" VALUES('blackboard','u12','{"lms": "blackboard", "id": "u12", "name": "Bob Birch", "other_ids": ["0012"], "sheet": 1}');
INSERT INTO "linreg_roster" VALUES('blackboard','u13','{"lms": "blackboard", "id": "u13", "name": "Cat Cedar", "other_ids": ["0013"], "sheet": 1}');
CREATE TABLE linreg_state (key TEXT PRIMARY KEY, value NOT NULL);
INSERT INTO "linreg_state" VALUES('format',2);
INSERT INTO "linreg_state" VALUES('is graded',1);
INSERT INTO "linreg_state" VALUES('returns','f8cc6390bbbf810ce8c825e560e6eb09b8a1e9cadc25bb2be62623c37fbfa51d');
INSERT INTO "linreg_state" VALUES('is published',1);
CREATE TABLE linreg_upload (
    download INTEGER NOT NULL, position INTEGER NOT NULL, account TEXT NOT NULL,
    facts TEXT NOT NULL,
    PRIMARY KEY (download, position)
);
INSERT INTO "linreg_upload" VALUES(1,0,'blackboard:u11','{"filename": "01_mse.ipynb", "time": "2026-09-14 12:00:00", "lms_assignment": "Lab 1_", "sha": "cc287f561eeeb46b87e7a9d4304dd5a52079a2a0932c7e0da3b45bac71c455c8", "original": "originals/u11/cc287f561eeeb46b_01_mse.ipynb", "zip_stamp": "176409915 31057 Lab 1_u11_attempt_2026-09-14-12-00-00_01_mse.ipynb", "answered": {"01_mse": 8}, "course_stamp": "1320c7f3fe24ec10"}');
INSERT INTO "linreg_upload" VALUES(1,1,'blackboard:u12','{"filename": "01_mse.ipynb", "time": "2026-09-17 12:00:00", "lms_assignment": "Lab 1_", "sha": "58f5d3ddb3dfc1fce52d7d2f9f7d22bb15d7448bc06ef2b3b379d29ba79b4194", "original": "originals/u12/58f5d3ddb3dfc1fc_01_mse.ipynb", "zip_stamp": "2651734809 31055 Lab 1_u12_attempt_2026-09-17-12-00-00_01_mse.ipynb", "answered": {"01_mse": 8}, "course_stamp": "1320c7f3fe24ec10"}');
INSERT INTO "linreg_upload" VALUES(1,2,'blackboard:u13','{"filename": "01_mse.ipynb", "time": "2026-09-14 12:00:00", "lms_assignment": "Lab 1_", "sha": "e3b0c44298fc1c149afbf4c8996fb92427ae41e4649b934ca495991b7852b855", "original": "originals/u13/e3b0c44298fc1c14_01_mse.ipynb", "zip_stamp": "0 0 Lab 1_u13_attempt_2026-09-14-12-00-00_01_mse.ipynb", "problem": "is empty", "answered": {}}');
INSERT INTO "linreg_upload" VALUES(2,0,'blackboard:u11','{"filename": "01_mse.ipynb", "time": "2026-09-20 00:00:00", "lms_assignment": "Lab 1_", "sha": "58f5d3ddb3dfc1fce52d7d2f9f7d22bb15d7448bc06ef2b3b379d29ba79b4194", "original": "originals/u11/58f5d3ddb3dfc1fc_01_mse.ipynb", "zip_stamp": "2651734809 31055 Lab 1_u11_attempt_2026-09-20-00-00-00_01_mse.ipynb", "answered": {"01_mse": 8}, "course_stamp": "1320c7f3fe24ec10"}');
CREATE TABLE notebook (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL,
    assignment_id VARCHAR(32), kernelspec VARCHAR(1024), PRIMARY KEY (id), UNIQUE (name,
    assignment_id), FOREIGN KEY(assignment_id) REFERENCES assignment (id));
INSERT INTO "notebook" VALUES('9e840b101c938d58bfbe8898fbbcb6e7','01_mse','7600fb01485a3332e165a5bfd23ba686','{"display_name": "Python 3 (ipykernel)", "language": "python", "name": "python3"}');
CREATE TABLE solution_cells (id VARCHAR(32) NOT NULL, PRIMARY KEY (id), FOREIGN
    KEY(id) REFERENCES base_cell (id));
INSERT INTO "solution_cells" VALUES('dd6fd26dfc8483f003b725902952171c');
INSERT INTO "solution_cells" VALUES('08cf38afa2934807c93b324147454bdf');
INSERT INTO "solution_cells" VALUES('5e7a948ec8dfdcfd6b0f09e660c7530d');
INSERT INTO "solution_cells" VALUES('5d853d3c6d3a51cd077ca784ec1519d5');
INSERT INTO "solution_cells" VALUES('e9c759247b7287573526e8551ee5e51e');
INSERT INTO "solution_cells" VALUES('2b3c350c9aaffe670c2e530c025f4a7a');
INSERT INTO "solution_cells" VALUES('b8c0d9ffde22e22df2cfc8be26db9b31');
INSERT INTO "solution_cells" VALUES('65bb870cffac589d90d8e23fc7364dcb');
CREATE TABLE source_cell (id VARCHAR(32) NOT NULL, name VARCHAR(128) NOT NULL,
    cell_type VARCHAR(8) NOT NULL, locked BOOLEAN NOT NULL, source TEXT, checksum VARCHAR(128),
    notebook_id VARCHAR(32), PRIMARY KEY (id), UNIQUE (name, notebook_id), FOREIGN KEY(notebook_id)
    REFERENCES notebook (id));
INSERT INTO "source_cell" VALUES('54a87368aa3cc0483e23726b5aa532b0','l01-title','markdown',1,'# Lesson 1: Measuring error

Can you tell a penguin''s mass from the length of its flipper? Roughly, yes, with a straight line. But there are infinitely many lines, and before a computer can look for the best one, it needs a number that says how bad a given line is. This lesson builds that number.

**By the end you can**

- write a linear model with any number of features as one matrix product,
- compute its residuals, its mean squared error and its loss,
- see the loss as a function of the weights, and
- prove that the best constant prediction is the mean.

Allow about 40 minutes. Run each cell with **Shift+Enter**, starting with the one below.','ccd1329393bb418b8e313a93d9e6e23f','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('93bf1e9930bb571b423dce7bdf606f66','l01-setup','code',1,'import numpy as np

from linreg_helpers import check, datasets, hint, plots','22186084aaf8c4987960d7682125440e','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('a8a5906d1eb73a37784e4612ebe46f87','l01-small-case','markdown',1,'## 1. A case to do in your head

Here are three **examples**. Each has a **feature** $x$, which we know, and a **target** $y$, which we want to predict. Try the rule "$y$ is about $2x$", and write its **prediction** as $\hat y$ (say "y hat").

| feature $x$ | target $y$ | prediction $\hat y = 2x$ | miss $\hat y - y$ |
|:-:|:-:|:-:|:-:|
| 1 | 2 | 2 | 0 |
| 2 | 3 | 4 | +1 |
| 3 | 7 | 6 | −1 |

How bad is the rule? Adding up the misses gives $0 + 1 - 1 = 0$, a perfect score for a rule that is wrong twice. The misses have cancelled.

Square them first and they cannot: $0^2 + 1^2 + (-1)^2 = 2$. Shared among three examples, that is $2/3$. You have just computed a **mean squared error**. The rest of the lesson says the same thing for any data and any linear rule.','9938e2fa3c2e9a8aff3be1473801e5fd','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('5e00d588383eaac8e7e619958cc582e3','l01-one-feature','markdown',1,'## 2. From one feature to many

Our data for the whole course are 342 penguins, measured near Palmer Station in Antarctica. The target is body mass, and the first feature is flipper length.

*Data: Gorman, Williams and Fraser (2014), Palmer Station LTER; packaged by Horst, Hill and Gorman; CC0.*','eb4a704e4804eec3b72e5199c5897efc','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('f5bc82c07d8f9d89fb8b77902209273d','l01-penguin-figure','code',1,'plots.penguin_data()','3c85bdf21c58ca9088422aabf0c8fae8','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('ccd81f6637bc716a399562e22d65a085','l01-hypothesis','markdown',1,'The dots lie in a straight band, so a line is a fair guess at the rule behind them. Such a guess is called a **hypothesis**, $h$:

$$h(x) = w_0 + w_1 x .$$

The numbers $w_0$ and $w_1$ are the **weights**. (The word has nothing to do with how heavy a penguin is, which we always call its mass.) The slope $w_1$ says how many grams each further millimetre adds. The **bias** $w_0$ is the prediction at $x = 0$: it shifts the whole line, upwards if it is positive and downwards if it is negative.

With more features, such as the length $x_2$ and depth $x_3$ of the bill beside the flipper length $x_1$, each gets its own weight:

$$h(x) = w_0 + w_1 x_1 + w_2 x_2 + w_3 x_3 .$$

Every term is a weight times a feature, except the first. We can remove that exception by inventing a feature $x_0$ that **equals 1 for every example**. Then $w_0 = w_0 x_0$, and with $n$ weights in all, the hypothesis is a **dot product**, which multiplies matching entries and adds them up:

$$h(x) = w_0 x_0 + w_1 x_1 + \dots + w_{n-1} x_{n-1} = w \cdot x .$$

Here $x$ is the vector of one example''s features, $x_0 = 1$ included, and $w$ is the vector of weights. Both have $n$ entries.

To hold $m$ examples, stack their vectors as the rows of a matrix $X$. A superscript $(i)$ picks the example and a subscript $j$ picks the feature, so $x^{(i)}_j$ stands in row $i$ and column $j$. For the three examples of section 1, $m = 3$ and $n = 2$:

$$X = \begin{bmatrix} x^{(1)}_0 & x^{(1)}_1 \\ x^{(2)}_0 & x^{(2)}_1 \\ x^{(3)}_0 & x^{(3)}_1 \end{bmatrix} = \begin{bmatrix} 1 & 1 \\ 1 & 2 \\ 1 & 3 \end{bmatrix}, \qquad y = \begin{bmatrix} y^{(1)} \\ y^{(2)} \\ y^{(3)} \end{bmatrix} = \begin{bmatrix} 2 \\ 3 \\ 7 \end{bmatrix} .$$

On paper we count examples from 1. Python counts rows from 0, so example $(1)$ is `X[0]`.','7b185a4798977e1193f86d65171c44fe','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('4b8806baf22d95d5d480caa209edcdb2','l01-add-bias-task','markdown',1,'### Exercise: `add_bias`

Measurements arrive without the column of ones. Given a 2-D array `X` of them, one row per example, return a new 2-D array with a column of ones in front. For example, `[[5, 7], [2, 3]]` becomes `[[1, 5, 7], [1, 2, 3]]`.

Three tools will help. `len(X)` is the number of rows. `np.ones(4)` is a flat array of four ones. `np.column_stack([a, b])` sets the arrays `a` and `b` side by side, and takes a flat one as a column.

Replace the line `raise NotImplementedError()` with your code, run the cell, then run the check below it. Here and in every exercise, leave the arguments unchanged. If you are stuck, run `hint.add_bias()` in a new cell.','56ebfcaf9f5a935318966ac0ef1292a5','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('517b458b95981cd92160dd1882da12ec','add_bias','code',0,'def add_bias(X):
    """A new array: a column of ones, then the columns of X."""
    # YOUR CODE HERE
    raise NotImplementedError()','b8f907bc8506ca4ca24d6a1e4c6d6109','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('1e863671326f0e207b3661dcb6d61be8','add_bias_test','code',1,'check.add_bias(add_bias)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples and features") as test:
    for rows, columns in [(1, 3), (6, 1), (4, 4), (25, 5)]:
        table = test.rng.normal(size=(rows, columns))
        test.expect(add_bias, table, gives=[[1, *row] for row in table])
### END HIDDEN TESTS','1591552139430fe999d9cc1e679f08de','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('ac74a723f9fabb2e657bcdd1b011f4ad','l01-matrix-product','markdown',1,'## 3. All predictions at once

The prediction for example $i$ is $\hat y^{(i)} = w \cdot x^{(i)}$: row $i$ of $X$, dotted with $w$. Taking the dot product of every row with one vector is exactly what a matrix product does. For the rule $2x$, whose weights are $w_0 = 0$ and $w_1 = 2$:

$$\hat y = Xw = \begin{bmatrix} 1 & 1 \\ 1 & 2 \\ 1 & 3 \end{bmatrix} \begin{bmatrix} 0 \\ 2 \end{bmatrix} = \begin{bmatrix} 1 \cdot 0 + 1 \cdot 2 \\ 1 \cdot 0 + 2 \cdot 2 \\ 1 \cdot 0 + 3 \cdot 2 \end{bmatrix} = \begin{bmatrix} 2 \\ 4 \\ 6 \end{bmatrix} .$$

Those are the predictions in the table of section 1.

### Exercise: `predict`

Return the $m$ predictions, with shape `(m,)`. `X` has shape `(m, n)` and **already has its column of ones**, as it will from now on. `w` has shape `(n,)`. In NumPy the matrix product is `@`, while `*` multiplies entry by entry.','e8deaee8b60ded61a29f18e5688c423d','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('090ddde03231e3e061e55e6cec15381d','predict','code',0,'def predict(X, w):
    """One prediction for each row of X."""
    # YOUR CODE HERE
    raise NotImplementedError()','7d536dc3782964808941f19e5418357d','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('d2943a977815c0f7dd2ab2e0fc474b15','predict_test','code',1,'check.predict(predict)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples and features") as test:
    for rows, columns in [(1, 3), (7, 1), (4, 4), (20, 6)]:
        table, weights = test.rng.normal(size=(rows, columns)), test.rng.normal(size=columns)
        table[:, 0] = 1
        test.expect(predict, table, weights, gives=[sum(row * weights) for row in table])
### END HIDDEN TESTS','a0e61a4f79795da7bfc71c53e428a1ad','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('b6d8fe9df59f1422e7d73071a29e311f','l01-by-eye','markdown',1,'The next figure draws its line with your `predict`.

**Predict first.** The line starts out too flat. When you make it steeper, must the bias go up or down to keep the line among the penguins? Decide, then try to fit the line by eye.','ee66bc07afba0f016898cc5c4380ed9d','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('4e920db0a5edd75d51d87d46486a4925','l01-by-eye-figure','code',1,'plots.line_by_eye(predict)','808dc94507457a8854f9cd75e273c460','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('8a2bf755beacb53c6308adebf7039632','l01-residuals-task','markdown',1,'The bias must go down. The line pivots where $x = 0$, far to the left of the picture, so a steeper line passes over all the penguins unless it starts lower. A good fit has a bias of several thousand grams below zero. No penguin has a flipper of length 0, so that is not a mass: it only puts the line in the right place.

Several settings probably looked equally good. To choose between them we need a number.

## 4. Residuals

The miss on one example is its **residual**, which is **prediction minus target**:

$$r^{(i)} = \hat y^{(i)} - y^{(i)} .$$

Some books subtract the other way round. Either works if you keep to it, and this order will save us a minus sign in lesson 2.

### Exercise: `residuals`

`y_hat` and `y` both have shape `(m,)`. Return the $m$ residuals, with the same shape.','b31a8f9edf55758f8a9e8e2d8b1c8ee0','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('e5c4fc1c71e49ab9e7a8eee748e88821','residuals','code',0,'def residuals(y_hat, y):
    """The signed miss on each example."""
    # YOUR CODE HERE
    raise NotImplementedError()','9ff25ae498d477fdddb96fdcbe465658','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('5df2c019fc05568b9e40daaa9a5ba964','residuals_test','code',1,'check.residuals(residuals)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples") as test:
    for size in (1, 6, 40):
        targets, misses = test.rng.normal(size=(2, size))
        test.expect(residuals, targets + misses, targets, gives=misses)
### END HIDDEN TESTS','6ca79fba36e06e71c6d1251010caab49','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('1da6ab4939cc128212dba71a6bcdcbfd','l01-squares','markdown',1,'## 5. The mean squared error

To turn $m$ residuals into one score, square each and take the mean. This is the **mean squared error**:

$$\text{MSE} = \frac{1}{m} \sum_{i=1}^{m} \left(r^{(i)}\right)^2 = \frac{1}{m} \sum_{i=1}^{m} \left(\hat y^{(i)} - y^{(i)}\right)^2 .$$

**Why the mean?** A plain sum would double if we measured twice as many penguins, though the line would be no worse.

**Why squares?** Absolute values would also stop the misses from cancelling. Squares do two more things:

- They weigh large misses more. One miss of 10 costs 100, while ten misses of 1 cost only 10 between them. That is a choice, and it has a price: one wild measurement can drag the line a long way.
- They are smooth. The graph of $|r|$ has a corner at 0, but $r^2$ has the derivative $2r$ everywhere, and derivatives are how we will find the best line.

### Exercise: `mse`

`y_hat` and `y` both have shape `(m,)`. Return their mean squared error, as one number.

For an array `a`, `a ** 2` squares every entry, `np.sum(a)` adds the entries up, and `np.mean(a)` is their mean. The letter $m$ exists only on paper: in code it is `len(y)`.','c49f1222bc0ae8cd3be30ccbab1d6c5b','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('9215741d8f65cf4819f7b79ff3943564','mse','code',0,'def mse(y_hat, y):
    """The mean of the squared residuals."""
    # YOUR CODE HERE
    raise NotImplementedError()','e05da8bb0b23131fc1bd68857ec9fb97','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('4fe824dbb27817629029a8606e08ea3b','mse_test','code',1,'check.mse(mse)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples") as test:
    for size in (1, 6, 40):
        targets, misses = 3 * test.rng.normal(size=(2, size))
        test.expect(mse, targets + misses, targets, gives=sum(e * e for e in misses) / size)
with check.hidden("a perfect fit") as test:
    test.expect(mse, [2.5, -1, 7], [2.5, -1, 7], gives=0)
with check.hidden("misses as large as the penguins''") as test:
    test.expect(mse, [4000, 3000, 6500], [3700, 3600, 3500], gives=3_150_000)
### END HIDDEN TESTS','d53ebfb6ae997bf3adc63ce4c7509bc2','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('c08738a8c5a0a376c7c8bf4a25094260','l01-squares-prompt','markdown',1,'A squared residual really is a square: the one whose side is the gap between the point and the line. Here are the three examples of section 1. To keep to one slider we leave the bias out, so the line is $h(x) = wx$, where $w$ and $x$ are single numbers again.

**Predict first.** At $w = 2$ the first example is hit exactly, and the MSE is $2/3$. Can any slope do better?','8294306323df845133d7e2fe38d7ed60','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('fbb758d24611f33dac860e1210654acb','l01-squares-figure','code',1,'plots.residual_squares(mse)','dc1ccc3f98dc68190eacc8698ebb8f6f','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('ea89c96fa8426bd07c1f635a77e6a2c9','l01-loss','markdown',1,'A slightly steeper line does: $w = 2.05$ gives an MSE of 0.65. It gives up the exact hit and lets the second square grow, because the third shrinks by more. The best line need not pass through any example.

## 6. The loss is a function of the weights

As you moved the slider, the data stood still and only the weight changed. That is the view to take from now on: **the data are constants, and the weights are the variables**. The error, seen as a function of the weights, is called the **loss** (or cost), $J$:

$$J(w) = \frac{1}{2}\,\text{MSE} = \frac{1}{2m} \sum_{i=1}^{m} \left(w \cdot x^{(i)} - y^{(i)}\right)^2 .$$

**Why the ½?** Only for tidiness. Differentiating a square brings down a 2, and the ½ will cancel it. Halving every score does not change which weights score lowest. Keep the two names apart, though: the MSE has no ½, and $J$ has.

### Exercise: `loss_of_slope`

Write $J$ out in full, with the factor in front, for the three examples $(x, y) = (1, 2)$, $(2, 3)$ and $(3, 7)$, and the line $h(x) = wx$, which has no bias. Here `w` is a single number. Return $J(w)$ with the data typed in as numbers. There is no need to simplify: the check shows your formula as maths, and accepts any equivalent form.','32b556a42b7b0fb9250b3f805317df4e','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('241bf01225181456648c465c1f4e5f55','loss_of_slope','code',0,'def loss_of_slope(w):
    """J(w) for h(x) = w x, on the examples (1, 2), (2, 3) and (3, 7)."""
    # YOUR CODE HERE
    raise NotImplementedError()','dcef1bb945f87cfdc954a746a939ef86','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('0b56a61bca9d845f9cd251570084e9ca','loss_of_slope_test','code',1,'check.loss_of_slope(loss_of_slope)
### BEGIN HIDDEN TESTS
with check.hidden("other slopes") as test:
    for slope in test.rng.uniform(-5, 5, size=4).tolist():
        test.expect(loss_of_slope, slope, gives=np.polyval([14, -58, 62], slope) / 6)
### END HIDDEN TESTS','f72d7ed0479ac2100fbe7d986e19d5e4','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('5c03d4bf52e4ed5cfb0e4bd8810f9482','l01-loss-task','markdown',1,'Each of your three terms has the form $(wx - y)^2$, which multiplies out to $x^2 w^2 - 2xy\,w + y^2$. Add them, and you still have only $w^2$, $w$ and a constant, with a positive number in front of $w^2$. So the loss is a **parabola** that opens upwards. More examples only add more terms of the same kind.

### Exercise: `loss`

Now for any data. `X` has shape `(m, n)` with its column of ones, `y` has shape `(m,)` and `w` has shape `(n,)`. Return $J(w)$, as one number. You may call your `predict` and your `mse`.','3f23173fa924760d80f3579ca4371cab','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('09ebbf31502d52c554e3902fcbd5b024','loss','code',0,'def loss(X, y, w):
    """J(w): half the mean squared error of the weights w."""
    # YOUR CODE HERE
    raise NotImplementedError()','567d63580e66aa127cb1d922ea11fcd9','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('69f3e33d8aa74f73aac290f1318d8795','loss_test','code',1,'check.loss(loss)
### BEGIN HIDDEN TESTS
with check.hidden("other numbers of examples and features") as test:
    for rows, columns in [(1, 3), (7, 1), (4, 4), (20, 6)]:
        table, weights = test.rng.normal(size=(rows, columns)), test.rng.normal(size=columns)
        table[:, 0] = 1
        misses = test.rng.normal(size=rows)
        targets = table.dot(weights) - misses
        test.expect(loss, table, targets, weights, gives=sum(misses * misses) / (2 * rows))
### END HIDDEN TESTS','337d1c667a9b54a9c0fc2be6b2fef737','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('d28dcf376bc439297e51498567d251cb','l01-parabola-prompt','markdown',1,'Back to the penguins. We hold the bias at −5800 and vary the slope, so the loss is again a function of one number. On the left, the axes are the data. On the right, the horizontal axis is the *weight*, and each whole line has become one point.

**Predict first.** Will the lowest point of the curve touch zero?','56d2ca678bb8c441466776983885e52e','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('3f3799708f5023eee380e70bee4f85f5','l01-parabola-figure','code',1,'plots.loss_parabola(loss)','296d0c1ae67268832f2adcfe6d6e1353','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('70bc7d4a093c436c69be6466d70486bf','l01-constant','markdown',1,'It does not. A loss of 0 would need every penguin exactly on the line. The lowest point is near $w_1 = 49.8$, where $J$ is about 77,000.

Is that good? The loss is in square grams, so the number means little until we have something to compare it with.

## 7. The best constant is the mean

The simplest model ignores the flipper and predicts one number $c$ for every penguin. Its loss is

$$J(c) = \frac{1}{2m} \sum_{i=1}^{m} \left(c - y^{(i)}\right)^2 .$$

Which $c$ is best? Write $\bar y = \frac{1}{m} \sum_i y^{(i)}$ (say "y bar") for the mean of the targets, where $\sum_i$ is short for $\sum_{i=1}^{m}$. Split each residual in two, by subtracting $\bar y$ and adding it back:

$$c - y^{(i)} = (c - \bar y) + \left(\bar y - y^{(i)}\right) .$$

Square both sides, using $(a + b)^2 = a^2 + 2ab + b^2$:

$$\left(c - y^{(i)}\right)^2 = (c - \bar y)^2 + 2 (c - \bar y) \left(\bar y - y^{(i)}\right) + \left(\bar y - y^{(i)}\right)^2 .$$

Add this up over the $m$ examples. The factor $c - \bar y$ is the same for all of them, so the first term occurs $m$ times, and the factor comes out of the second sum:

$$\sum_i \left(c - y^{(i)}\right)^2 = m (c - \bar y)^2 + 2 (c - \bar y) \sum_i \left(\bar y - y^{(i)}\right) + \sum_i \left(\bar y - y^{(i)}\right)^2 .$$

The middle sum is zero, by the definition of the mean:

$$\sum_i \left(\bar y - y^{(i)}\right) = m \bar y - \sum_i y^{(i)} = m \bar y - m \bar y = 0 .$$

Drop it, and divide what is left by $2m$:

$$J(c) = \frac{1}{2} (c - \bar y)^2 + \frac{1}{2m} \sum_i \left(\bar y - y^{(i)}\right)^2 .$$

The second term has no $c$ in it. The first is a square, so it is never negative, and it is zero only at $c = \bar y$. **The best constant is the mean.**

### Exercise: `baseline_loss`

Finish the derivation. `y` has shape `(m,)`. Return the lowest loss $J$ that a constant prediction can reach on it, as one number.','5040ed5cd81badf7da45109f5e5f9d51','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('3bd45e88e366f7ca439199aa7127798f','baseline_loss','code',0,'def baseline_loss(y):
    """The loss J of the best constant prediction."""
    # YOUR CODE HERE
    raise NotImplementedError()','6332948aaac76339014d8d70931bbfe9','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('1c66e035428a9e81b51de61e1952e1dd','baseline_loss_test','code',1,'check.baseline_loss(baseline_loss)
### BEGIN HIDDEN TESTS
with check.hidden("other targets") as test:
    for size in (1, 6, 40):
        targets = 5 + 3 * test.rng.normal(size=size)
        pair_gaps = np.subtract.outer(targets, targets)
        test.expect(baseline_loss, targets, gives=(pair_gaps**2).sum() / (4 * size**2))
### END HIDDEN TESTS','e9428bf8ad5bbf60c368aca431db7744','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('fa01bf8a66bf94e517701db9557fea06','l01-constant-prompt','markdown',1,'The next figure tries every constant on the penguins, and marks the loss that your function gives.

**Predict first.** The line with the flipper had a loss of about 77,000. Will the best constant''s be a little more than that, or several times as much?','bc0b19ca13f857140be0d1d7a213a9d6','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('e27250222810dfdb857d23938c5219ad','l01-constant-figure','code',1,'plots.constant_model(baseline_loss)','cab129cf42649f28ea0ea64861beabd9','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('f110d483aa7f979c7edc52e7d89cca62','l01-question','markdown',1,'About four times as much. The mean mass is 4,202 g, and always predicting it has a loss of about 321,000. The line reached about 77,000, so knowing the flipper length removes roughly three quarters of the loss.

## 8. In your own words

A friend wants to score a line by the mean of its residuals, with no squares: "zero is perfect".

1. Give a line that scores zero on the penguins and is still a poor fit, and say why it scores zero.
2. Your friend switches to the MSE, while you use $J$. Will you agree on the best line? Why?

Double-click the cell below, and answer in three to five sentences. A person will mark it.','ff57d8965d8fa6d6987bc244cb6e1328','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('3c152b8feb382fb0c5a7169205425bb6','why_squares','markdown',0,'YOUR ANSWER HERE','0fa72e2e4f0dd7139697b88652ff783d','9e840b101c938d58bfbe8898fbbcb6e7');
INSERT INTO "source_cell" VALUES('d1bea049ab35dc7b92f02fc2ce5ea98d','l01-summary','markdown',1,'## Summary

- With $x_0 = 1$, the bias is an ordinary weight, and all predictions are $\hat y = Xw$.
- A residual is prediction minus target, and the MSE is the mean of their squares.
- The loss $J = \text{MSE}/2$ is a function of the weights. Along one weight it is a parabola.
- The best constant is the mean, and its loss is the score to beat.

Other courses write the same things with other letters:

| Here | Elsewhere | Watch for |
|:--|:--|:--|
| weights $w$ | $\theta$ or $\beta$ | |
| bias $w_0$, first | $b$, kept apart or put last | the column of ones is then missing or last |
| $n$ counts the bias | $n$ leaves it out | their $X$ has $n + 1$ columns |
| learning rate $\gamma$ (lesson 3) | $\alpha$ or $\eta$ | |
| $J = \frac{1}{2m} \sum r^2$ | $\frac{1}{m} \sum r^2$ | same best weights, but every derivative is 2 times ours |
| $J = \frac{1}{2m} \sum r^2$ | $\sum r^2$ | same best weights, but every derivative is $2m$ times ours |

**What we cannot do yet.** The loss scores weights, but it does not find them. We slid one weight by hand, and someone handed us the other. Trying 100 values for each of five weights would take ten billion evaluations. We need the loss to tell us *which way* to move each weight. That is a derivative, and lesson 2 works it out.','1159d0ae7e58b79a2efbad46d19f7542','9e840b101c938d58bfbe8898fbbcb6e7');
CREATE TABLE student (id VARCHAR(128) NOT NULL, first_name VARCHAR(128), last_name
    VARCHAR(128), email VARCHAR(128), lms_user_id VARCHAR(128), PRIMARY KEY (id));
INSERT INTO "student" VALUES('u11',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('u12',NULL,NULL,NULL,NULL);
INSERT INTO "student" VALUES('u13',NULL,NULL,NULL,NULL);
CREATE TABLE submitted_assignment (id VARCHAR(32) NOT NULL, assignment_id VARCHAR(32),
    student_id VARCHAR(128), timestamp DATETIME, extension DATETIME, PRIMARY KEY (id), UNIQUE
    (assignment_id, student_id), FOREIGN KEY(assignment_id) REFERENCES assignment (id), FOREIGN
    KEY(student_id) REFERENCES student (id));
INSERT INTO "submitted_assignment" VALUES('0b06597f7ec21c1b20a1bd96409ea51c','7600fb01485a3332e165a5bfd23ba686','u11','2026-09-14 12:00:00.000000',NULL);
INSERT INTO "submitted_assignment" VALUES('ee3cf7dab2dda88921ea2cf8589f2b74','7600fb01485a3332e165a5bfd23ba686','u12','2026-09-17 12:00:00.000000','1970-01-02 00:00:00.000000');
INSERT INTO "submitted_assignment" VALUES('68bb560f8419da42cd19f9ee8454990f','7600fb01485a3332e165a5bfd23ba686','u13','2026-09-14 12:00:00.000000',NULL);
CREATE TABLE submitted_notebook (id VARCHAR(32) NOT NULL, assignment_id VARCHAR(32),
    notebook_id VARCHAR(32), flagged BOOLEAN, late_submission_penalty FLOAT, PRIMARY KEY (id),
    UNIQUE (notebook_id, assignment_id), FOREIGN KEY(assignment_id) REFERENCES submitted_assignment
    (id), FOREIGN KEY(notebook_id) REFERENCES notebook (id));
INSERT INTO "submitted_notebook" VALUES('dad9ef9c0b95ebf3213db04a7ca40886','0b06597f7ec21c1b20a1bd96409ea51c','9e840b101c938d58bfbe8898fbbcb6e7',0,NULL);
INSERT INTO "submitted_notebook" VALUES('2544367459f6000969779a99bd878330','ee3cf7dab2dda88921ea2cf8589f2b74','9e840b101c938d58bfbe8898fbbcb6e7',0,1.6);
INSERT INTO "submitted_notebook" VALUES('9596639022ec226e5bd7bd3b4766c81e','68bb560f8419da42cd19f9ee8454990f','9e840b101c938d58bfbe8898fbbcb6e7',0,NULL);
CREATE TABLE task_cells (id VARCHAR(32) NOT NULL, max_score FLOAT NOT NULL, cell_type
    VARCHAR(8) NOT NULL, PRIMARY KEY (id), FOREIGN KEY(id) REFERENCES base_cell (id));
CREATE INDEX linreg_mark_account ON linreg_mark (account);
CREATE INDEX linreg_grade_notebook ON grade (notebook_id);
CREATE INDEX linreg_comment_notebook ON comment (notebook_id);
CREATE INDEX linreg_submitted_notebook_assignment
    ON submitted_notebook (assignment_id);
COMMIT;
