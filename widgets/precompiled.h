#pragma once

// What most of the studio's sources read. Each still includes what it uses.
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMatrix4x4>
#include <QMenu>
#include <QPainter>
#include <QTimer>
#include <QToolBar>
#include <QUndoStack>
#include <QtEvents>

#include <glm/geometric.hpp>
#include <glm/vec2.hpp>
#include <glm/vec3.hpp>

#include <condition_variable>
#include <deque>
#include <filesystem>
#include <span>
#include <thread>
